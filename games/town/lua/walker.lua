-- Someone who walks: the player, or one of the townsfolk. Each is two objects. The body is unseen, and moves in whole
-- steps; the figure stops nothing, and is shown between the body's last two places.

local people = require("art.people")
local tiles = require("tiles")

local STRIDE = 4 -- Voxels walked in one frame of the cycle.
local TURN_RATE = 14 -- How quickly they come round to a new heading.
local GRAVITY = 500 -- Voxels a second, each second.

---@class Walker
---@field world se.World
---@field body se.Object
---@field figure se.Object
---@field frames se.Stack[]
---@field last number[] Where they were a step ago.
---@field angle number
---@field walked number Voxels since they last stood still.
---@field falling number Voxels a second.
local Walker = {}
Walker.__index = Walker

---The box that both moves and paths go by. At their full 20 voxels, their head would meet the floor above the stairs.
Walker.WIDTH, Walker.HEIGHT = 8, 18

---@param world se.World
---@param look Look
---@param col integer
---@param row integer
---@param storey integer
---@return Walker
function Walker.new(world, look, col, row, storey)
  local frames = people.walk(look)
  local x, y = tiles.middle(col, row)
  local z = assert(world:standing_height(col, row, storey), "nobody can stand in that cell")
  local body, figure = world:add_object(frames[1], x, y, z), world:add_object(frames[1], x, y, z)
  body:set_visible(false)
  body:set_body({ width = Walker.WIDTH, height = Walker.HEIGHT })
  figure:set_body({ layers = 0 })
  local walker = { world = world, body = body, figure = figure, frames = frames, last = { x, y, z } }
  walker.angle, walker.walked, walker.falling = math.pi / 3, 0, 0
  return setmetatable(walker, Walker)
end

---The cell that they are in. The top stair counts as the lower storey, like the rest of its flight.
---@return integer col
---@return integer row
---@return integer storey
function Walker:cell()
  local x, y, z = self.body:position()
  return math.floor(x / tiles.CELL), math.floor(y / tiles.CELL), math.floor((z - 1) / tiles.STOREY)
end

---Takes one step towards `dx`, `dy`, of any length. With both 0, they stand.
---@param dx number
---@param dy number
---@param speed number Voxels a second.
---@param dt number
function Walker:step(dx, dy, speed, dt)
  local length = math.sqrt(dx * dx + dy * dy)
  if length == 0 then
    self.walked = 0
  else
    dx, dy = dx / length, dy / length
    self.walked = self.walked + speed * dt
    -- The angle from the way they face to the way they go, the short way round.
    local cos, sin = math.cos(self.angle), math.sin(self.angle)
    local turn = math.acos(math.max(-1, math.min(1, cos * dx + sin * dy))) * (cos * dy < sin * dx and -1 or 1)
    self.angle = self.angle + turn * math.min(1, TURN_RATE * dt)
  end

  self.last[1], self.last[2], self.last[3] = self.body:position()
  self.falling = self.falling + GRAVITY * dt
  local _, _, _, grounded = self.body:move(dx * speed * dt, dy * speed * dt, -self.falling * dt)
  self.falling = grounded and 0 or self.falling
end

---Where they are between their last two steps.
---@param alpha number
---@return number x
---@return number y
---@return number z
function Walker:between(alpha)
  local last, x, y, z = self.last, self.body:position()
  return last[1] + (x - last[1]) * alpha, last[2] + (y - last[2]) * alpha, last[3] + (z - last[3]) * alpha
end

---@param alpha number
function Walker:pose(alpha)
  self.figure:set_position(self:between(alpha))
  self.figure:set_angle(self.angle)
  self.figure:set_stack(self.frames[math.ceil(self.walked / STRIDE) % #self.frames + 1])
end

return Walker
