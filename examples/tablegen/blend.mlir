func.func @twice(%a: !pix.image<3>, %b: !pix.image<3>) {
  %x = pix.blend multiply %a, %b : !pix.image<3>
  %y = pix.blend multiply %a, %b : !pix.image<3>
  pix.show %x : !pix.image<3>
  pix.show %y : !pix.image<3>
  return
}
