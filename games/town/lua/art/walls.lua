-- The walls of houses, drawn with their outside to the south. A wall is 4 voxels deep: the two in the middle are
-- the wall itself, and what stands out from it, such as beams and shutters, takes the one in front.

local palette = require("art.palette")
local shapes = require("art.shapes")

local INSIDE, FACE, FRONT = 1, 2, 3
local DOOR_WIDTH = 14

local walls = {}

---How a house is built and painted. The colours are names in the palette.
---@class Style
---@field build "timber"|"plaster"|"brick"|"stone"
---@field color string
---@field trim string Of the shutters and the door.

---The colour of a wall's face at one voxel.
---@param style Style
---@param u integer Along the wall.
---@param z integer
---@return integer
function walls.face(style, u, z)
  local ramp = palette.ramp(style.color)
  if style.build == "brick" then
    return shapes.masonry(ramp, u, z, 6, 3)
  elseif style.build == "stone" then
    return shapes.masonry(ramp, u, z, 12, 4)
  end
  return shapes.fleck(ramp, 0.04, math.floor(u / 3), math.floor(z / 2))
end

---The colour of its posts and of the band between its storeys.
---@param style Style
---@return integer
function walls.frame(style)
  return style.build == "timber" and palette.timber[2] or palette.white[2]
end

---@param style Style
---@param upstairs boolean
---@return se.Stack
function walls.plain(style, upstairs)
  local stack = se.stack.new(24, 4, 32)
  stack:fill(0, INSIDE, 0, 24, 1, 32, palette.limewash)
  stack:fill(0, INSIDE, 0, 24, 1, 9, palette.wood[3])
  for z = 0, 31 do
    for x = 0, 23 do
      local footing = not upstairs and z < 8
      stack:set(x, FACE, z, footing and shapes.masonry(palette.cobble, x, z + 1, 6, 3) or walls.face(style, x, z))
    end
  end
  stack:fill(0, 0, 0, 24, 4, 2, upstairs and walls.frame(style) or palette.cobble[1])
  if style.build == "timber" then
    local beam = palette.timber[2]
    stack:fill(0, FACE, 2, 1, 1, 30, beam)
    stack:fill(23, FACE, 2, 1, 1, 30, beam)
    stack:fill(0, FACE, upstairs and 10 or 8, 24, 1, 1, beam)
    for step = 0, upstairs and 7 or -1 do
      stack:fill(1 + step, FACE, 2 + step, 2, 1, 1, beam)
      stack:fill(21 - step, FACE, 2 + step, 2, 1, 1, beam)
    end
  end
  return stack
end

---Cuts a framed opening in the middle of a wall, with its top corners rounded.
---@param stack se.Stack
---@param width integer
---@param z integer
---@param height integer
---@param frame integer
local function opening(stack, width, z, height, frame)
  local x = 12 - math.floor(width / 2)
  stack:fill(x - 1, INSIDE, z, width + 2, 2, height + 1, frame)
  stack:fill(x, INSIDE, z, width, 2, height, nil)
  stack:fill(x, FRONT, z + height, width, 1, 1, frame)
end

---@param style Style
---@param upstairs boolean
---@return se.Stack
function walls.window(style, upstairs)
  local stack, trim, white = walls.plain(style, upstairs), palette.ramp(style.trim), palette.white[3]
  opening(stack, 8, 12, 13, white)
  stack:fill(8, FACE, 12, 8, 1, 13, palette.glass)
  stack:fill(8, FACE, 19, 8, 1, 1, white)
  stack:fill(11, FACE, 12, 1, 1, 13, white)
  stack:fill(7, FACE, 11, 10, 2, 1, white)
  for z = 12, 24 do
    local slat = z % 4 == 2 and trim[1] or trim[2]
    stack:fill(4, FRONT, z, 3, 1, 1, slat)
    stack:fill(17, FRONT, z, 3, 1, 1, slat)
  end
  return stack
end

---A window with a box of flowers.
---@param style Style
---@param upstairs boolean
---@return se.Stack
function walls.flowers(style, upstairs)
  local stack = walls.window(style, upstairs)
  stack:fill(7, FRONT, 8, 10, 1, 3, palette.wood[1])
  for x = 7, 16 do
    local droop = math.floor(shapes.noise(x) * 3)
    stack:fill(x, FRONT, 11 - droop, 1, 1, 2 + droop, palette.leaf[2])
    if x % 3 ~= 0 then
      local petals = x % 6 < 3 and palette.red[2] or palette.blossom[2]
      stack:fill(x, FRONT, 12 + math.floor(x / 3) % 2, 1, 1, 2, petals)
    end
  end
  return stack
end

---A tall, narrow window for the tower.
---@param style Style
---@param upstairs boolean
---@return se.Stack
function walls.lancet(style, upstairs)
  local stack = walls.plain(style, upstairs)
  opening(stack, 6, 9, 17, palette.white[3])
  stack:fill(9, FACE, 9, 6, 1, 17, palette.glass)
  stack:fill(9, FACE, 24, 1, 1, 2, palette.white[3])
  stack:fill(14, FACE, 24, 1, 1, 2, palette.white[3])
  stack:fill(8, FACE, 8, 8, 2, 1, palette.white[3])
  return stack
end

---A wall hung with the town's colours.
---@param style Style
---@param upstairs boolean
---@return se.Stack
function walls.banner(style, upstairs)
  local stack = walls.plain(style, upstairs)
  for x = 7, 16 do
    local inset = math.min(x - 7, 16 - x)
    stack:fill(x, FRONT, 8 - inset, 1, 1, 20 + inset, inset == 0 and palette.gold[2] or palette.red[2])
    stack:fill(x, FRONT, 19 - inset, 1, 1, math.max(0, 2 * inset - 3), palette.gold[3])
  end
  stack:fill(5, FRONT, 28, 14, 1, 1, palette.iron[2])
  return stack
end

---A doorway, whose two leaves are folded back against the wall.
---@param style Style
---@return se.Stack
function walls.door(style)
  local stack, trim = walls.plain(style, false), palette.ramp(style.trim)
  opening(stack, DOOR_WIDTH, 2, 24, palette.timber[2])
  stack:fill(5, 0, 0, DOOR_WIDTH, 4, 2, palette.stone[3])
  for _, x in ipairs({ 0, 19 }) do
    stack:fill(x, FRONT, 2, 5, 1, 23, trim[2])
    stack:fill(x + 1, FRONT, 5, 3, 1, 7, trim[1])
    stack:fill(x + 1, FRONT, 15, 3, 1, 7, trim[1])
  end
  stack:fill(3, FRONT, 26, 18, 1, 2, palette.timber[2])
  return stack
end

---A clock that stands at ten past ten.
---@param style Style
---@param upstairs boolean
---@return se.Stack
function walls.clock(style, upstairs)
  local stack = walls.plain(style, upstairs)
  for z = -11, 11 do
    for x = -11, 11 do
      local distance = math.sqrt(x * x + z * z)
      if distance < 11.5 then
        local hour = distance > 6.5 and distance < 9 and (x == 0 or z == 0 or math.abs(x) == math.abs(z))
        local color = distance > 10.4 and palette.timber[2] or distance > 9 and palette.gold[2] or palette.dial
        stack:set(12 + x, FRONT, 15 + z, hour and palette.slate[2] or color)
      end
    end
  end
  for step = 0, 6 do
    stack:fill(12 + step, FRONT, 14 + math.floor(step * 0.7), 1, 1, 2, palette.iron[1])
    stack:fill(12 - math.floor(step * 0.7), FRONT, 14 + math.floor(step * 0.5), 1, 1, 2, palette.iron[1])
  end
  return stack
end

---A wall as it is at night: its glass shines to the street, and is dark to the room.
---@param wall se.Tile
---@return se.Stack
function walls.lit(wall)
  local stack, glass = wall:stack(), se.rgb(se.channels(palette.glass))
  for z = 0, 31 do
    for x = 0, 23 do
      if stack:get(x, FACE, z) == glass then
        stack:set(x, FACE, z, palette.lit_glass[z < 16 and 3 or z < 22 and 2 or 1])
        stack:set(x, INSIDE, z, palette.night_glass)
      end
    end
  end
  return stack
end

---The post where two walls meet.
---@param style Style
---@return se.Stack
function walls.post(style)
  local stack = se.stack.new(4, 4, 32)
  stack:fill(0, 0, 0, 4, 4, 32, walls.frame(style))
  for z = 4, style.build == "timber" and 0 or 31, 8 do
    stack:fill(0, 0, z, 4, 4, 4, palette.stone[2])
  end
  return stack
end

return walls
