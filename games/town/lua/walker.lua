-- Someone who walks: the player, or one of the townsfolk.

local collision = require("collision")
local people = require("art.people")
local tiles = require("tiles")

local STRIDE = 4 -- Voxels walked in one frame of the cycle.
local TURN_RATE = 14 -- How quickly they come round to a new heading.

---@class Walker
---@field world se.World
---@field object se.Object
---@field frames se.Stack[]
---@field x number
---@field y number
---@field last_x number Where they were a step ago.
---@field last_y number
---@field angle number
---@field walked number Voxels since they last stood still.
local Walker = {}
Walker.__index = Walker

---@param world se.World
---@param look Look
---@param x number
---@param y number
---@return Walker
function Walker.new(world, look, x, y)
  local frames = people.walk(look)
  local object = world:add_object(frames[1], x, y, tiles.GROUND)
  local walker = { world = world, object = object, frames = frames, angle = math.pi / 3, walked = 0 }
  walker.x, walker.y, walker.last_x, walker.last_y = x, y, x, y
  return setmetatable(walker, Walker)
end

---Takes one step towards `dx`, `dy`, of any length. With both 0, they stand.
---@param dx number
---@param dy number
---@param speed number Voxels a second.
---@param dt number
function Walker:step(dx, dy, speed, dt)
  self.last_x, self.last_y = self.x, self.y
  local length = math.sqrt(dx * dx + dy * dy)
  if length == 0 then
    self.walked = 0
    return
  end
  dx, dy = dx / length, dy / length
  self.x, self.y = collision.move(self.world, self.x, self.y, dx * speed * dt, dy * speed * dt)
  self.walked = self.walked + speed * dt

  -- The angle from the way they face to the way they go, the short way round.
  local cos, sin = math.cos(self.angle), math.sin(self.angle)
  local turn = math.acos(math.max(-1, math.min(1, cos * dx + sin * dy))) * (cos * dy < sin * dx and -1 or 1)
  self.angle = self.angle + turn * math.min(1, TURN_RATE * dt)
end

---Shows them between their last two steps.
---@param alpha number
---@return number x
---@return number y
function Walker:pose(alpha)
  local x, y = self.last_x + (self.x - self.last_x) * alpha, self.last_y + (self.y - self.last_y) * alpha
  self.object:set_position(x, y)
  self.object:set_angle(self.angle)
  self.object:set_stack(self.frames[math.ceil(self.walked / STRIDE) % #self.frames + 1])
  return x, y
end

return Walker
