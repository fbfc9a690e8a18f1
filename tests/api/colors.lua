local check = require("check")

check.test("a plain number is opaque", function()
  check.equal(se.rgb(0x12, 0x34, 0x56), 0x123456)
  check.equal({ se.channels(0x123456) }, { 0x12, 0x34, 0x56, 255 })
  check.equal({ se.channels(se.rgb(-5, 300, 2.6, 7)) }, { 0, 255, 3, 7 })
end)

check.test("a colour survives the bit operators", function()
  for alpha = 0, 255 do
    local color = se.rgb(200, 100, 50, alpha)
    check.equal({ se.channels(bit.bor(color, 0)) }, { 200, 100, 50, alpha })
    check.equal({ se.channels(load("return ... | 0")(color)) }, { 200, 100, 50, alpha })
  end
end)

check.test("a string may be a colour", function()
  check.equal({ se.channels("#FF800040") }, { 255, 128, 0, 64 })
  check.equal({ se.channels("#ff8000") }, { 255, 128, 0, 255 })
  check.fails('color "red" is not a colour', se.channels, "red")
  check.fails("color 0.5 is not a colour", se.channels, 0.5)
end)
