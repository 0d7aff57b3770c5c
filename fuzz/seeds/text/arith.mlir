func.func @f(%a: i32, %b: i32, %x: f32, %v: vector<2xi8>) -> (i32, f32, vector<2xi8>) {
  %c = arith.constant 7 : i32
  %d = arith.constant dense<[1, -1]> : vector<2xi8>
  %0 = arith.addi %a, %c : i32
  %1 = arith.addi %0, %c : i32
  %2 = arith.addi %1, %b overflow<nsw> : i32
  %3 = arith.divsi %2, %c exact : i32
  %4:2 = arith.addui_extended %3, %a : i32, i1
  %5 = arith.cmpi slt, %4#0, %b : i32
  %6 = arith.select %5, %a, %4#0 : i32
  %7 = arith.sitofp %6 : i32 to f32
  %8 = arith.mulf %7, %x fastmath<nnan,nsz> : f32
  %9 = arith.truncf %8 downward : f32 to f16
  %10 = arith.cmpf une, %9, %9 : f16
  %11 = ub.poison : vector<2xi8>
  %12 = arith.xori %v, %d : vector<2xi8>
  %13 = arith.select %10, %12, %11 : vector<2xi8>
  %14 = arith.index_cast %a : i32 to index
  %15 = arith.trunci %a overflow<nuw> : i32 to i8
  return %6, %8, %13 : i32, f32, vector<2xi8>
}
