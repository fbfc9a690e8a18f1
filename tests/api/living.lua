local check = require("check")

local function yard()
  local world, floor = se.world.new(6, 2, 2), se.tile.new({ name = "floor", stack = check.box(24, 24, 2, 0x00FF00) })
  for col = 0, 5 do
    world:set("floor", col, 0, 0, floor)
  end
  return world, floor
end

local function wall(rules)
  rules.name, rules.stack = "wall", rules.stack or check.box(2, 24, 32)
  return se.tile.new(rules)
end

check.test("a voxel's light is the greatest in each channel, and a light fades linearly", function()
  local world = yard()
  check.equal(world:light_at(12, 12, 5), 0xFFFFFF)
  world:set_ambient(0x000040)
  local lamp = world:add_light({ x = 12, y = 12, z = 5.5, radius = 96, color = 0xC80020 })
  world:add_light({ x = 60, y = 12, z = 5.5, radius = 48, color = 0x00FF00, baked = true })
  check.equal({ world:light_at(12, 12, 5), world:light_at(60, 12, 5) }, { 0xC80040, 0x64FF40 })
  lamp:set_position(132, 12)
  check.equal({ world:light_at(12, 12, 5), #world:lights(), lamp:position() }, { 0x000040, 2, 132, 12, 5.5 })
  lamp:remove()
  check.fails("the light was removed", lamp.set_color, lamp, 0)
  check.fails("radius is 2000; it must be from 0 to 1536", world.add_light, world, { x = 0, y = 0, radius = 2000 })
end)

check.test("a tile's definition overrides its voxels", function()
  local function passes(tile)
    local world = yard()
    world:set("ns_wall", 1, 0, 0, tile)
    world:set_ambient(0)
    world:add_light({ x = 12, y = 12, z = 16, radius = 99 })
    local blocked = select(5, world:add_object(check.box(4, 4, 4), 12, 12, 2):move(30, 0))
    return { world:light_at(36, 12, 16) > 0, world:line_of_sight(12, 12, 16, 36, 12, 16), not blocked }
  end
  check.equal(passes(wall({})), { false, false, false })
  check.equal(passes(wall({ opaque = false })), { true, true, false })
  check.equal(passes(wall({ solid = false })), { false, false, true })
  check.equal(passes(wall({ window = { 12, 8 } })), { true, false, false })
  check.equal(passes(wall({ stack = check.box(2, 24, 32, "#ffffff80") })), { true, true, false })
  check.equal(passes(wall({ stack = check.box(2, 24, 1), solid = true })), { true, true, false })
end)

check.test("rays, picks and queries give back the very handles", function()
  local world, floor = yard()
  local walker, crate = world:add_object(check.box(8, 8, 8), 12, 12, 2), world:add_object(check.box(8, 8, 8), 60, 12, 2)
  check.equal({ walker:move(100, 0, -1) }, { 52, 12, 2, true, true })
  assert(rawequal(walker:bumped(), crate) and rawequal(world:raycast(52, 12, 5, 1, 0, 0).object, crate))
  local hit = world:raycast(30, 12, 20, 0, 0, -1)
  check.equal(
    { hit.z, hit.col, hit.grid, hit.face, hit.distance, hit.tile == floor },
    { 2, 1, "floor", "top", 18, true }
  )
  assert(rawequal(world:pick({ x = 60, y = 12, z = 8 }, 320, 180).object, crate) and not world:pick({}, 0, 0))
  crate:set_body({ layers = 4 })
  check.equal({ #world:objects_in_radius(56, 12, 4, 1), #world:objects_in_box(0, 0, 0, 99, 99, 9, 4) }, { 2, 1 })
  check.equal({ world:ground_height(12, 12), world:ground_height(12, 40) }, { 2 })
end)

check.test("fog remembers what was seen", function()
  local world = yard()
  world:set("ns_wall", 2, 0, 0, wall({}))
  world:reveal(12, 12, 16, 30)
  world:conceal()
  world:reveal(84, 12, 16, 10)
  check.equal(
    { world:fog_at(1, 0, 0), world:fog_at(2, 0, 0), world:fog_at(3, 0, 0) },
    { "remembered", "unseen", "visible" }
  )
  check.equal(world:field_of_view(84, 12, 16, 10)[1].col, 3)
end)

check.test("voxels can be stamped, carved and restored", function()
  local world, floor = yard()
  world:stamp(check.box(40, 2, 40, 0xFF0000), 10, 5, 2)
  world:carve(24, 6, 2, 3)
  check.equal(
    { world:voxel(49, 6, 41), world:voxel(24, 6, 1), world:get("floor", 1, 0, 0) == floor },
    { 0xFF0000, nil, true }
  )
  check.equal({ world:minimap({ scale = 24 }):get(12, 5), world:minimap():size() }, { 0xFF0000, 24, 8 })
  world:restore(1, 0, 0)
  check.equal({ world:voxel(24, 6, 1), world:voxel(30, 6, 9) }, { 0x00FF00 })
end)

check.test("a texture's frames lie side by side", function()
  local texture = se.image.new(4, 2)
  texture:set(0, 0, 0xFF0000)
  check.equal(
    se.tile.new({ texture = texture, slices = { { src = { 0, 0, 2, 2 } } }, frame_count = 2 }):stack():count(),
    1
  )
  check.fails("make them one size", se.tile.new, { frames = { check.box(1, 1, 1), check.box(1, 1, 2) } })
end)

check.test("a mover can walk every path that is found for it", function()
  local world, stairs, found = se.world.new(8, 8, 2), se.stack.new(24, 24, 32), 0
  for step = 1, 8 do
    stairs:fill(step * 3 - 3, 0, 0, 3, 24, step * 4, 0x808080)
  end
  local floor, side = se.tile.new({ stack = check.box(24, 24, 2) }), wall({})
  local grounds = { se.tile.new({ stack = stairs }), se.tile.new({ stack = check.box(24, 24, 32) }), floor, floor }
  math.randomseed(3)
  for cell = 0, 63 do
    local col, row = cell % 8, math.floor(cell / 8)
    world:set("floor", col, row, 0, grounds[math.random(4)], math.random(0, 3))
    world:set("ns_wall", col, row, 0, math.random(8) == 1 and side or nil)
  end
  local walker, storeys = world:add_object(check.box(8, 8, 16), 0, 0, 0), {}
  for _ = 1, 1000 do
    local from = { math.random(0, 7), math.random(0, 7), math.random(0, 1) }
    local options = { smooth = math.random(2) == 1, nearest = true }
    local path =
      world:find_path(from[1], from[2], from[3], math.random(0, 7), math.random(0, 7), math.random(0, 1), options)
    for i, cell in ipairs(path or {}) do
      local x, y, z = cell.col * 24 + 12, cell.row * 24 + 12, world:standing_height(cell.col, cell.row, cell.storey)
      if i == 1 then
        walker:set_position(x, y, z)
      end
      local at_x, at_y = walker:position()
      walker:move(x - at_x, y - at_y, -1)
      at_x, at_y = walker:position()
      check.equal({ math.abs(at_x - x) + math.abs(at_y - y) < 0.01, select(3, walker:position()) }, { true, z })
      found, storeys[cell.storey] = found + 1, true
    end
  end
  check.equal({ found > 300, storeys[0], storeys[1] }, { true, true, true })
end)
