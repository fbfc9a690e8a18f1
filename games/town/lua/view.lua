-- The camera. The player's keys and mouse set where it should be, and it eases there.
-- Indoors, it opens up the house that the player is in.

local houses = require("houses")
local tiles = require("tiles")

local TURN_SPEED = 2 -- Radians a second.
local DRAG_SPEED = 0.01 -- Radians for each pixel.
local EASE = 12 -- How quickly it catches up.
local ZOOMS = { 1, 1.5, 2, 3, 4 }
local ISOMETRIC, MILITARY = 0.5, 1 -- As numbers, so that one can ease into the other.
local HEADROOM = 50 -- Outdoors the player is this many pixels below the middle, which leaves room for the roofs.

local view = {}

---@class Aim
---@field yaw number
---@field zoom number
---@field view number
---@field headroom number

local notch = 1
---@type Aim
local goal = { yaw = -math.pi / 4, zoom = ZOOMS[notch], view = ISOMETRIC, headroom = HEADROOM }
---@type table<string, number>, table<string, number>
local now, last = {}, {} -- The same keys, as they are and as they were a step ago.
local last_pointer = 0

---@param yaw number? In degrees.
---@param zoom_notch number? From 1 to 5.
function view.start(yaw, zoom_notch)
  notch = math.max(1, math.min(#ZOOMS, zoom_notch or notch))
  goal.yaw, goal.zoom = yaw and math.rad(yaw) or goal.yaw, ZOOMS[math.floor(notch + 0.5)]
  for key, target in pairs(goal) do
    now[key], last[key] = target, target
  end
end

---What to leave out to show the room that someone is in, or nil if they are outdoors.
---@param walker Walker
---@return se.Cutaway?
local function cutaway(walker)
  local col, row, storey = walker:cell()
  local house = houses.at(col, row)
  if not house then
    return nil
  end
  return {
    storey = storey,
    area = { house.col - 1, house.row - 1, house.cols + 2, house.rows + 2 }, -- With its walls and eaves.
    walls = "lower",
    x = (house.col + house.cols / 2) * tiles.CELL,
    y = (house.row + house.rows / 2) * tiles.CELL,
    z = storey * tiles.STOREY + tiles.GROUND,
    radius = math.max(house.cols, house.rows) * tiles.CELL * 0.55,
    height = 8,
  }
end

---@param walker Walker Whom it follows.
---@param dt number
function view.update(walker, dt)
  local col, row = walker:cell()
  goal.headroom = houses.at(col, row) and 0 or HEADROOM

  local input = se.input
  goal.yaw = goal.yaw + ((input.down("e") and 1 or 0) - (input.down("q") and 1 or 0)) * TURN_SPEED * dt
  local pointer = input.pointer()
  if input.down("mouse_right") and not input.pressed("mouse_right") then
    goal.yaw = goal.yaw + (pointer - last_pointer) * DRAG_SPEED
  end
  last_pointer = pointer

  local _, wheel = input.wheel()
  notch = math.max(1, math.min(#ZOOMS, notch + wheel))
  goal.zoom = ZOOMS[math.floor(notch + 0.5)] -- A touchpad sends parts of a notch.
  if input.pressed("v") then
    goal.view = goal.view == ISOMETRIC and MILITARY or ISOMETRIC
  end

  for key, target in pairs(goal) do
    last[key] = now[key]
    local gap = target - now[key]
    -- It has to arrive exactly, or the pixels would go on creeping.
    now[key] = math.abs(gap) < 0.001 and target or now[key] + gap * math.min(1, EASE * dt)
  end
end

---Turns a direction on the screen into one in the world.
---@param right number
---@param down number
---@return number dx
---@return number dy
function view.to_world(right, down)
  local cos, sin = math.cos(now.yaw), math.sin(now.yaw)
  return right * cos - down * sin, right * sin + down * cos
end

---The camera, between its last two steps.
---@param walker Walker Whom it follows.
---@param alpha number
---@return se.Camera
function view.camera(walker, alpha)
  local function between(key)
    return last[key] + (now[key] - last[key]) * alpha
  end
  local x, y, z = walker:between(alpha)
  local zoom = between("zoom")
  return {
    x = x,
    y = y,
    z = z + between("headroom") / zoom,
    yaw = between("yaw"),
    zoom = zoom,
    view = between("view"),
    cutaway = cutaway(walker),
  }
end

return view
