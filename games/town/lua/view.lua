-- The camera. The player's keys and mouse set where it should be, and it eases there.

local TURN_SPEED = 2 -- Radians a second.
local DRAG_SPEED = 0.01 -- Radians for each pixel.
local EASE = 12 -- How quickly it catches up.
local ZOOMS = { 1, 1.5, 2, 3, 4 }
local ISOMETRIC, MILITARY = 0.5, 1 -- As numbers, so that one can ease into the other.
local HEADROOM = 52 -- The player is this many pixels below the middle, which leaves room for the roofs.

local view = {}

---@class Aim
---@field yaw number
---@field zoom number
---@field view number

local notch = 1
---@type Aim
local goal = { yaw = -math.pi / 4, zoom = ZOOMS[notch], view = ISOMETRIC }
---@type Aim
local now = { yaw = goal.yaw, zoom = goal.zoom, view = goal.view }
---@type Aim
local last = { yaw = goal.yaw, zoom = goal.zoom, view = goal.view }
local last_pointer = 0

---@param dt number
function view.update(dt)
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

---@type se.Camera
local camera = {}

---The camera, between its last two steps, looking at a point on the ground.
---@param x number
---@param y number
---@param alpha number
---@return se.Camera
function view.camera(x, y, alpha)
  for key, value in pairs(now) do
    camera[key] = last[key] + (value - last[key]) * alpha
  end
  camera.x, camera.y, camera.z = x, y, HEADROOM / camera.zoom
  return camera
end

return view
