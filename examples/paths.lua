-- Sends a walker up and down a terraced garden. Nothing marks the stairs: paths follow from the voxels.

local PLAN = { -- . lawn   # terrace   > < stairs   ~ water   = bridge   * hedge
  "..*...~..*..",
  ".>###.~.....",
  "..###.=.##<.",
  "*.###.~.##..",
  "......~.....",
  ".***.~~.**..",
  "...*.~......",
  ".*...=..*...",
}
local GOALS = { { 4, 3, 1 }, { 8, 3, 1 }, { 2, 6, 0 }, { 10, 7, 0 } }

---@param boxes integer[][] Each x, y, z, width, depth, height and colour.
---@return se.Stack
local function model(boxes)
  local stack = se.stack.new(24, 24, 32)
  for _, box in ipairs(boxes) do
    stack:fill(box[1], box[2], box[3], box[4], box[5], box[6] - 1, box[7] - 0x282820) -- Darker sides.
    stack:fill(box[1], box[2], box[3] + box[6] - 1, box[4], box[5], 1, box[7])
  end
  return stack
end

local lawn, water, steps = { 0, 0, 0, 24, 24, 2, 0x86BE6A }, { 0, 0, 0, 24, 24, 1, 0x5FA8D3 }, {}
for i = 1, 8 do
  steps[i] = { i * 3 - 3, 0, 0, 3, 24, i * 4, 0xD9A86C }
end
local tiles = {
  ["."] = se.tile.new({ stack = model({ lawn, { 1, 1, 1, 22, 22, 1, 0x8EC672 } }) }),
  ["#"] = se.tile.new({ stack = model({ { 0, 0, 0, 24, 24, 32, 0xCDBFA3 }, { 1, 1, 31, 22, 22, 1, 0xE0D4BA } }) }),
  ["*"] = se.tile.new({ stack = model({ lawn, { 2, 2, 2, 20, 20, 10, 0x56A060 } }) }),
  ["~"] = se.tile.new({ stack = model({ water }), solid = true }),
  ["="] = se.tile.new({ stack = model({ water, { 0, 3, 1, 24, 18, 3, 0xD9A86C } }) }),
  [">"] = se.tile.new({ stack = model(steps) }),
}
tiles["<"] = tiles[">"]

local world = se.world.new(#PLAN[1], #PLAN, 2)
for row, line in ipairs(PLAN) do
  for col = 1, #line do
    local letter = line:sub(col, col)
    world:set("floor", col - 1, row - 1, 0, tiles[letter], letter == "<" and 2 or 0)
  end
end

world:set_ambient(0x98A0C8)
world:set_sun({ color = 0xFFF4E0 })

local crumb = model({ { 10, 10, 0, 4, 4, 3, 0xFFF2B0 } })
local walker =
  world:add_object(model({ { 8, 8, 0, 8, 8, 10, 0xE85858 }, { 9, 9, 10, 6, 6, 6, 0xF8D0A8 } }), 252, 180, 2)
local crumbs, goal = {}, 0 ---@type se.Object[], integer

---Lays a crumb in each cell of the path to the next goal.
local function plan()
  local from, to = GOALS[(goal - 1) % #GOALS + 1], GOALS[goal % #GOALS + 1]
  for i, cell in ipairs(assert(world:find_path(from[1], from[2], from[3], to[1], to[2], to[3]))) do
    local z = world:standing_height(cell.col, cell.row, cell.storey)
    crumbs[i] = world:add_object(crumb, cell.col * 24 + 12, cell.row * 24 + 12, z)
  end
  goal = goal + 1
end

function se.update(dt)
  if #crumbs == 0 then
    plan()
  end
  local x, y, z = walker:position()
  local to_x, to_y, to_z = crumbs[1]:position()
  local share = math.min(1, 60 * dt / math.sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2))
  walker:set_position(x + (to_x - x) * share, y + (to_y - y) * share, z + (to_z - z) * share)
  if share == 1 then
    table.remove(crumbs, 1):remove()
  end
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  se.gfx.clear(0x2B2840)
  world:draw({ x = 144, y = 96, z = 8, yaw = 0.45, view = 0.6, zoom = 1.8 })
end
