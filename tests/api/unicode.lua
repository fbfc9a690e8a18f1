local check = require("check")

local TEXT = "aé€😀"

check.test("characters are counted, read and written", function()
  check.equal({ utf8.len(TEXT), utf8.len(TEXT, 4), (utf8.len("")) }, { 4, 2, 0 })
  check.equal({ utf8.codepoint(TEXT, 1, -1) }, { 97, 233, 0x20AC, 0x1F600 })
  check.equal(utf8.char(97, 233, 0x20AC, 0x1F600), TEXT)
  check.equal(select(2, TEXT:gsub(utf8.charpattern, "")), 4)
  local places = {}
  for at in utf8.codes(TEXT) do
    places[#places + 1] = at
  end
  check.equal(places, { 1, 2, 4, 7 })
  check.equal({ utf8.offset(TEXT, 3), utf8.offset(TEXT, -1), utf8.offset(TEXT, 0, 5) }, { 4, 7, 4 })
  check.equal({ utf8.offset(TEXT, 5), utf8.offset(TEXT, 6), utf8.offset(TEXT, -5) }, { 11 })
end)

check.test("broken text is found", function()
  for _, broken in ipairs({ "a\195", "a\128\128", "a\192\128", "a\237\160\128", "a\255\128\128\128" }) do
    check.equal({ utf8.len(broken) }, { nil, 2 })
    check.fails("invalid UTF-8 code at byte 2", utf8.codepoint, broken, 1, -1)
  end
end)

check.test("half of a character is one replacement glyph", function()
  check.equal({ se.gfx.measure("a\195") }, { 12, 12 })
  check.equal(se.gfx.wrap("a\195", 6), "a\n\u{FFFD}")
end)
