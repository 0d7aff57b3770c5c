// Calls each function of a batch in a process of its own, so that globals start afresh. The file
// that the argument names gets a line for each: the values that it observed, and how it ended.

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ABORTED = 77 };

// Calls the function with this number. Returns 0 if there is none.
int run(long number);

static int report;

void report_integer(unsigned long long bits) { dprintf(report, "%llu ", bits); }

void report_float(double value) {
    unsigned long long bits;
    memcpy(&bits, &value, sizeof bits);
    dprintf(report, "f%llu ", bits);
}

static void on_abort(int signal) { _exit(ABORTED); }

int main(int count, char **arguments) {
    report = creat(arguments[1], 0600);
    signal(SIGABRT, on_abort);
    for (long number = 0;; number++) {
        if (fork() == 0) {
            alarm(60);
            _exit(!run(number));
        }
        int status;
        wait(&status);
        if (WIFSIGNALED(status)) dprintf(report, "signal-%d\n", WTERMSIG(status));
        else if (WEXITSTATUS(status) == ABORTED) dprintf(report, "aborted\n");
        else if (WEXITSTATUS(status) == 0) dprintf(report, "returned\n");
        else return 0;
    }
}
