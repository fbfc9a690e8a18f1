-- Every colour in the town. Most come in ramps of three, whose dark end leans to violet and light end to yellow.

---@alias Ramp integer[] Dark, middle and light.

local palette = {
  grass = { 0x64a552, 0x74b556, 0x8fc962 },
  leaf = { 0x38794f, 0x559f4d, 0x8cc95a },
  pine = { 0x24585a, 0x2f7562, 0x4c9868 },
  blossom = { 0xd9709a, 0xf5a0b8, 0xffd6dc },
  autumn = { 0xcb6238, 0xec923e, 0xfbc55a },
  water = { 0x2f7fae, 0x3fa0c4, 0x7fd0dc },
  earth = { 0x7c543f, 0x966848, 0xb08558 },
  sand = { 0xd2b07e, 0xe2c590, 0xefd9a8 },
  cobble = { 0x9a919c, 0xaea5a8, 0xbfb5b0 },
  paving = { 0xc9ad92, 0xdcc5a5, 0xe7d4b4 },
  stone = { 0xa39a9c, 0xcfc4b6, 0xe6dcc8 },
  timber = { 0x4d3238, 0x6b4440, 0x875742 },
  wood = { 0x96603f, 0xb87d4b, 0xd6a062 },
  iron = { 0x2b2a40, 0x3f415c, 0x626884 },
  brick = { 0xa34a44, 0xbf5f4b, 0xd47b5a },
  white = { 0xdcd3cb, 0xf5ead5, 0xfffaee },
  rose = { 0xdf8f8c, 0xf2aaa0, 0xfac2b2 },
  butter = { 0xe5b560, 0xf7d27c, 0xfde39c },
  sky = { 0x88b4cf, 0xa5cfe0, 0xc4e4ea },
  mint = { 0x92bf9f, 0xb2d9b0, 0xcde8c2 },
  red = { 0xa83642, 0xd84a48, 0xf07858 },
  clay = { 0xb04e3c, 0xd86e44, 0xec8e55 },
  slate = { 0x414c7c, 0x56689c, 0x7087b5 },
  teal = { 0x266e74, 0x35948a, 0x5ab8a0 },
  plum = { 0x6c3f6c, 0x92557f, 0xb47296 },
  blue = { 0x34569c, 0x437ac4, 0x6ca4e0 },
  gold = { 0xc48f3e, 0xe6b44e, 0xf8d870 },
  skin = { 0x9c6444, 0xe0a278, 0xffd0a8 },

  limewash = 0xffeccc,
  glass = "#2c4478c8",
  night_glass = 0x2c3868,

  -- Nothing else has these colours, so that they can be told to glow.
  lamp_flame = 0xffe9a0,
  fire = { 0xf2622a, 0xffa238, 0xffe27a },
  lit_glass = { 0xffb44c, 0xffcf66, 0xffe48e },
  dial = 0xfff3cc,
}

---The ramp with a name that the map gives.
---@param name string
---@return Ramp
function palette.ramp(name)
  local ramp = palette[name]
  assert(type(ramp) == "table", ("the palette has no ramp named %q"):format(name))
  return ramp
end

---@type integer[]
palette.petals = { palette.red[2], palette.gold[3], palette.blossom[2], palette.white[3] }

return palette
