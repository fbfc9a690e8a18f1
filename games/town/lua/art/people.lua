-- People, 20 voxels tall and facing east, as an object does at angle 0.

local palette = require("art.palette")

local people = {}

---What someone wears. The colours are names in the palette.
---@class Look
---@field coat string
---@field hair string
---@field hat string?
---@field skin integer? From 1, the darkest, to 3.
---@field pack boolean? Whether they carry one.

---@param look Look
---@param stride integer How far the left foot is ahead, from -2 to 2.
---@return se.Stack
local function pose(look, stride)
  local stack = se.stack.new(10, 10, 20)
  local coat, hair, skin = palette.ramp(look.coat), palette.ramp(look.hair), palette.skin[look.skin or 3]
  for _, side in ipairs({ { leg = 2, arm = 1, swing = stride }, { leg = 6, arm = 8, swing = -stride } }) do
    local lift = side.swing == 1 and 1 or 0
    stack:fill(4 + side.swing / 2, side.leg, 2, 2, 2, 3, palette.iron[2])
    stack:fill(4 + side.swing, side.leg, lift, 3, 2, 2, palette.timber[1])
    stack:fill(4 - side.swing / 2, side.arm, 7, 2, 1, 3, coat[1])
    stack:fill(4 - side.swing, side.arm, 5, 2, 1, 2, skin)
  end
  stack:fill(3, 2, 4, 4, 6, 6, coat[2])
  stack:fill(3, 2, 4, 4, 6, 1, coat[1])
  stack:fill(3, 2, 9, 5, 6, 1, palette.white[3])
  if look.pack then
    stack:fill(0, 3, 5, 3, 4, 4, palette.wood[1])
    stack:fill(0, 2, 9, 2, 6, 2, palette.teal[3])
  end

  stack:fill(2, 2, 10, 6, 6, 7, hair[1])
  stack:fill(3, 3, 17, 4, 4, 1, hair[2])
  stack:fill(5, 2, 10, 3, 6, 5, skin)
  for _, y in ipairs({ 3, 6 }) do
    stack:fill(7, y, 12, 1, 1, 2, palette.iron[1])
    stack:set(7, y == 3 and 2 or 7, 11, palette.rose[1])
  end
  if look.hat then
    local hat = palette.ramp(look.hat)
    stack:fill(0, 2, 16, 9, 6, 1, hat[3])
    stack:fill(1, 1, 16, 7, 8, 1, hat[3])
    stack:fill(2, 3, 17, 5, 4, 2, coat[1])
    stack:fill(2, 3, 19, 5, 4, 1, hat[3])
  end
  return stack
end

---The frames of a walk. The first is also the pose for standing.
---@param look Look
---@return se.Stack[]
function people.walk(look)
  local frames = {}
  for i, stride in ipairs({ 0, 1, 2, 1, 0, -1, -2, -1 }) do
    frames[i] = pose(look, stride)
  end
  return frames
end

---Their head on a pillow and their shape under a blanket, for a bed whose head is to the north.
---@param look Look
---@return se.Stack
function people.asleep(look)
  local stack, skin = se.stack.new(8, 16, 5), palette.skin[look.skin or 3]
  stack:fill(1, 0, 0, 6, 6, 5, palette.ramp(look.hair)[1])
  stack:fill(1, 2, 2, 6, 4, 3, skin)
  stack:set(2, 3, 4, palette.iron[1])
  stack:set(5, 3, 4, palette.iron[1])
  stack:fill(0, 6, 0, 8, 10, 2, palette.blue[2])
  stack:fill(1, 6, 2, 6, 9, 1, palette.blue[3])
  stack:fill(0, 6, 0, 8, 2, 3, palette.white[3])
  return stack
end

return people
