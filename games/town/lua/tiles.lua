-- Turns art into tiles, and cuts art that is larger than a cell into several.

local shade = require("art.shade")

local tiles = {}

tiles.CELL, tiles.STOREY = 24, 32
---The height of all the ground that can be walked on.
tiles.GROUND = 2

---What this game keeps in a tile's `props`.
---@class Props
---@field blocked boolean? A floor or a prop that keeps walkers out of its whole cell.
---@field size number[]? The width and depth of the box that a prop blocks, in the middle of its cell.
---@field doorway number? The width of the gap in the middle of a wall.
---@field stairs boolean?
---@field roof boolean?
---@field light { z: number, radius: number, color: se.Color }? Its `z` counts from the bottom of the storey.

---The last step for all the scenery: a copy that is turned and shaded.
---@param stack se.Stack
---@param turns integer? Quarter turns, clockwise.
---@return se.Stack
function tiles.finish(stack, turns)
  turns = (turns or 0) % 4
  local width, depth, height = stack:size()
  if turns % 2 == 1 then
    width, depth = depth, width
  end
  local finished = se.stack.new(width, depth, height)
  finished:blit(stack, 0, 0, 0, turns)
  shade(finished)
  return finished
end

---@type table<string, se.Tile>
local made = {}

---The tile with this name and turn. It is drawn only the first time that it is asked for.
---@param name string
---@param turns integer
---@param props Props?
---@param draw fun(...): se.Stack
---@param ... any For `draw`.
---@return se.Tile
function tiles.get(name, turns, props, draw, ...)
  local key = name .. turns
  made[key] = made[key] or se.tile.new({ name = name, stack = tiles.finish(draw(...), turns), props = props })
  return made[key]
end

---One cell of a large stack, and how many cells and storeys it is from where the stack is placed.
---@alias Piece { tile: se.Tile, col: integer, row: integer, storey: integer }

---Cuts a finished stack into tiles.
---@param name string
---@param stack se.Stack
---@param x integer Where its corner is, in voxels from the corner of the cell that it will be placed in.
---@param y integer
---@param z integer
---@param props Props?
---@return Piece[]
function tiles.cut(name, stack, x, y, z, props)
  local CELL, STOREY = tiles.CELL, tiles.STOREY
  local width, depth, height = stack:size()
  local pieces = {}
  for storey = math.floor(z / STOREY), math.floor((z + height - 1) / STOREY) do
    for row = math.floor(y / CELL), math.floor((y + depth - 1) / CELL) do
      -- A blit reads all of its source, so it is quicker to cut the cells from one row than from the whole.
      local strip = se.stack.new(width, CELL, math.min(STOREY, z + height - storey * STOREY))
      strip:blit(stack, 0, y - row * CELL, z - storey * STOREY)
      for col = math.floor(x / CELL), math.floor((x + width - 1) / CELL) do
        local cell = se.stack.new(CELL, CELL, STOREY)
        cell:blit(strip, x - col * CELL, 0, 0)
        if cell:count() > 0 then
          local tile = se.tile.new({ name = name, stack = cell, props = props })
          pieces[#pieces + 1] = { tile = tile, col = col, row = row, storey = storey }
        end
        cell:free()
      end
      strip:free()
    end
  end
  return pieces
end

---Sets pieces in a grid. One that meets a tile is merged with it, as where two roofs hang over one alley.
---@param world se.World
---@param grid "floor"|"prop"
---@param pieces Piece[]
---@param col integer
---@param row integer
---@param storey integer
function tiles.stamp(world, grid, pieces, col, row, storey)
  for _, piece in ipairs(pieces) do
    local c, r, s, tile = col + piece.col, row + piece.row, storey + piece.storey, piece.tile
    local there = world:get(grid, c, r, s)
    if there then
      local both = there:stack()
      both:blit(tile:stack(), 0, 0, 0)
      tile = se.tile.new({ name = tile:name(), stack = both, props = tile:props() })
    end
    world:set(grid, c, r, s, tile)
  end
end

---Sets a wall on one side of a cell. A cell holds only its north and west walls: the others are its neighbours'.
---@param world se.World
---@param col integer
---@param row integer
---@param storey integer
---@param side integer From 0 for south, clockwise.
---@param tile se.Tile
function tiles.set_wall(world, col, row, storey, side, tile)
  local grid = side % 2 == 0 and "we_wall" or "ns_wall"
  world:set(grid, side == 3 and col + 1 or col, side == 0 and row + 1 or row, storey, tile)
end

return tiles
