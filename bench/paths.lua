-- The benchmark's searches, made through the public API. The benchmark runs this beside a `job.lua` that it writes.
-- Each update makes every search once.

---@class Job
---@field rows string[]? A grid, with `#` for each blocked cell.
---@field storeys string[][]? A world: for each cell a letter for its floor, its north wall and its west wall.
---@field searches integer[][] The start and the goal of each.
---@field total number What their costs must add up to.
local job = se.data.load("job.lua")

---@param boxes integer[][]
---@param cost number?
---@return se.Tile
local function tile(boxes, cost)
  local stack = se.stack.new(24, 24, 32)
  for _, box in ipairs(boxes) do
    stack:fill(box[1], box[2], box[3], box[4], box[5], box[6], 0xFFFFFF)
  end
  return se.tile.new({ stack = stack, cost = cost })
end

---@param storeys string[][]
---@return se.World
local function build_world(storeys)
  local slab, steps = { 0, 0, 0, 24, 24, 2 }, {}
  for step = 1, 8 do
    steps[step] = { step * 3 - 3, 0, 0, 3, 24, 2 + math.floor(step * 30 / 8) }
  end
  local tiles = {
    ["."] = tile({ slab }),
    ["m"] = tile({ slab }, 3),
    ["#"] = tile({ slab, { 4, 4, 2, 16, 16, 12 } }),
    [">"] = tile(steps),
    ["w"] = tile({ { 0, 0, 0, 24, 4, 32 } }),
    ["d"] = tile({ { 0, 0, 0, 6, 4, 32 }, { 18, 0, 0, 6, 4, 32 }, { 6, 0, 26, 12, 4, 6 } }),
  }
  local world = se.world.new(#storeys[1], #storeys[1], #storeys)
  for storey, rows in ipairs(storeys) do
    for row, line in ipairs(rows) do
      for at, floor, north, west in line:gmatch("()(.)(.)(.)") do
        local col = (at - 1) / 3
        world:set("floor", col, row - 1, storey - 1, tiles[floor])
        world:set("we_wall", col, row - 1, storey - 1, tiles[north])
        world:set("ns_wall", col, row - 1, storey - 1, tiles[west], 1)
      end
    end
  end
  return world
end

---@param rows string[]
---@return se.Grid
local function build_grid(rows)
  local grid = se.path.grid(#rows[1], #rows)
  for y, row in ipairs(rows) do
    for x in row:gmatch("()#") do
      grid:set_blocked(x - 1, y - 1, true)
    end
  end
  return grid
end

local world, grid = job.storeys and build_world(job.storeys), job.rows and build_grid(job.rows)

function se.update()
  local total = 0
  for _, at in ipairs(job.searches) do
    local _, cost
    if world then
      _, cost = world:find_path(at[1], at[2], at[3], at[4], at[5], at[6])
    elseif grid then
      _, cost = grid:find(at[1], at[2], at[4], at[5])
    end
    total = total + (cost or 0)
  end
  assert(math.abs(total - job.total) < 1e-5 * job.total, "the costs differ from the peer's")
end
