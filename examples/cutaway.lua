-- Looks into a house in four ways, and names what the pointer is over. Space changes the way.

---@param name string
---@param size integer[] Width, depth and height.
---@param color integer
---@param top integer
---@return se.Tile
local function tile(name, size, color, top)
  local stack = se.stack.new(size[1], size[2], size[3])
  stack:fill(0, 0, 0, size[1], size[2], size[3], color)
  stack:fill(1, 1, size[3] - 1, size[1] - 2, size[2] - 2, 1, top)
  return se.tile.new({ name = name, stack = stack })
end

local lawn, boards = tile("lawn", { 24, 24, 2 }, 0x86BE6A, 0x90C874), tile("boards", { 24, 24, 2 }, 0xC09060, 0xD0A470)
local wall, roof = tile("wall", { 24, 4, 32 }, 0xF0E4C8, 0xB8A888), tile("roof", { 24, 24, 4 }, 0xB85840, 0xD06C50)
local world = se.world.new(8, 7, 3)
for row = 0, 6 do
  for col = 0, 7 do
    local inside = col >= 2 and col < 6 and row >= 2 and row < 5
    world:set("floor", col, row, 0, inside and boards or lawn)
    world:set("floor", col, row, 1, inside and boards or nil)
    world:set("floor", col, row, 2, inside and roof or nil)
    for storey = 0, 1 do
      world:set("we_wall", col, row, storey, col >= 2 and col < 6 and (row == 2 or row == 5) and wall or nil)
      world:set("ns_wall", col, row, storey, row >= 2 and row < 5 and (col == 2 or col == 6) and wall or nil, 1)
    end
  end
end
world:set("prop", 3, 2, 0, tile("chest", { 16, 10, 10 }, 0x805838, 0xE0B850))
world:set_sun({ shadows = false })

local body = se.stack.new(8, 8, 16)
body:fill(0, 0, 0, 8, 8, 10, 0x4F8FD9)
body:fill(1, 1, 10, 6, 6, 6, 0xF2C9A0)
local hero = world:add_object(body, 96, 84, 2)
hero:set_silhouette(0x80E0FF)

local WAYS = {
  { "one storey, lowered walls", { storey = 0, walls = "lower" } },
  { "one storey", { storey = 0 } },
  { "faded walls", { walls = "fade" } },
  { "a silhouette only", {} },
}
local way, camera = 1, { x = 96, y = 84, z = 16, view = 0.6, zoom = 2 }

function se.update()
  way = se.input.pressed("space") and way % #WAYS + 1 or way
  hero:set_position(96 + 30 * math.cos(se.time.now()), 90 + 14 * math.sin(se.time.now()))
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  local cutaway = WAYS[way][2] --[[@as se.Cutaway]]
  cutaway.x, cutaway.y, cutaway.z = hero:position()
  camera.yaw, camera.cutaway = 0.5 + se.time.now() * 0.1, cutaway
  se.gfx.clear(0x2B2840)
  world:draw(camera)
  se.gfx.text("Space: " .. WAYS[way][1], 8, 8)

  local hit = world:pick(camera, se.input.pointer())
  if hit then
    local name = hit.tile and hit.tile:name() or "the hero"
    se.gfx.text(("%s, %s face, in cell %d, %d, %d"):format(name, hit.face, hit.col, hit.row, hit.storey), 8, 342)
  end
end
