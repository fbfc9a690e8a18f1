-- The townsfolk. By day each wanders among their haunts; at night they go home, up the stairs and to bed.

local Route = require("route")
local Walker = require("walker")
local people = require("art.people")
local shapes = require("art.shapes")
local sky = require("sky")
local town = require("town")

local STROLL, HURRY = 22, 34 -- Voxels a second.

local folk = {}

---@class Person
---@field walker Walker
---@field lying se.Stack
---@field bed integer[]
---@field bed_angle number
---@field haunts integer[][]
---@field haunt integer The one that they are at, or going to.
---@field route Route?
---@field rest number Seconds until they set off again.
---@field tired boolean
---@field asleep boolean

---@type Person[]
local everyone = {}

---@param world se.World
---@param map Map
function folk.add(world, map)
  for i, person in ipairs(map.folk) do
    local _, turns = world:get("prop", town.cell(person.bed))
    everyone[i] = {
      walker = Walker.new(world, person.look, town.cell(person.haunts[1])),
      lying = people.asleep(person.look),
      bed = person.bed,
      bed_angle = assert(turns, "there is no bed in that cell") * math.pi / 2,
      haunts = person.haunts,
      haunt = 1,
      rest = 0,
      tired = false,
      asleep = false,
    }
  end
end

---@param person Person
---@param seed integer Tells them from the others.
---@param dt number
local function update(person, seed, dt)
  local tired = sky.dark(0.5 + shapes.noise(seed) * 1.5)
  if tired ~= person.tired then
    person.tired, person.asleep, person.route, person.rest = tired, false, nil, 0
  end

  person.rest = person.rest - dt
  if not person.route and not person.asleep and person.rest <= 0 then
    local col, row, storey = town.cell(tired and person.bed or person.haunts[person.haunt])
    person.route = Route.new(person.walker, col, row, storey, false)
    person.rest = 1 -- Before another try, should this one fail.
  end
  if not person.route then
    person.walker:step(0, 0, 0, dt)
    return
  end

  local state = person.route:follow(tired and HURRY or STROLL, dt)
  if state == "arrived" then
    person.asleep, person.haunt = tired, person.haunt % #person.haunts + 1
    person.rest = 1 + shapes.noise(seed, se.time.steps()) * 4
  end
  if state ~= "walking" then
    person.route = nil
  end
end

---@param dt number
function folk.update(dt)
  for i, person in ipairs(everyone) do
    update(person, i, dt)
  end
end

---@param alpha number
function folk.pose(alpha)
  for _, person in ipairs(everyone) do
    person.walker:pose(alpha)
    if person.asleep then
      person.walker.figure:set_stack(person.lying)
      person.walker.figure:set_angle(person.bed_angle)
    end
  end
end

return folk
