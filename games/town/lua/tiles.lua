-- Turns art into tiles, and cuts art that is larger than a cell into several.

local tiles = {}

tiles.CELL, tiles.STOREY = 24, 32
---The height of all the ground that can be walked on.
tiles.GROUND = 2

---What this game keeps in a tile's `props`.
---@class Props
---@field stairs boolean?
---@field green boolean? Whether fireflies come out over it.
---@field light Lamp? `lamps.lua` puts it in the middle of the tile's cell.

---@type table<string, se.Tile>
local made = {}

---The tile with this name. It is drawn only the first time that it is asked for.
---@param name string
---@param traits se.TileDefinition? The rest of its definition, such as `solid` and `props`.
---@param draw fun(...): se.Stack|se.Stack[] Gives a stack, or the frames of an animation.
---@param ... any For `draw`.
---@return se.Tile
function tiles.get(name, traits, draw, ...)
  if not made[name] then
    local art = draw(...)
    local definition = { name = name, [type(art) == "table" and "frames" or "stack"] = art }
    for key, value in pairs(traits or {}) do
      definition[key] = value
    end
    made[name] = se.tile.new(definition)
  end
  return made[name]
end

---Where the middle of a cell is, in voxels.
---@param col number
---@param row number
---@return number x
---@return number y
function tiles.middle(col, row)
  return (col + 0.5) * tiles.CELL, (row + 0.5) * tiles.CELL
end

---One cell of a large stack, and how many cells and storeys it is from where the stack is placed.
---@alias Piece { tile: se.Tile, col: integer, row: integer, storey: integer }

---Cuts a stack into tiles.
---@param name string
---@param stack se.Stack
---@param x integer Where its corner is, in voxels from the corner of the cell that it will be placed in.
---@param y integer
---@param z integer
---@return Piece[]
function tiles.cut(name, stack, x, y, z)
  local CELL, STOREY = tiles.CELL, tiles.STOREY
  local width, depth, height = stack:size()
  local pieces = {}
  for storey = math.floor(z / STOREY), math.floor((z + height - 1) / STOREY) do
    for row = math.floor(y / CELL), math.floor((y + depth - 1) / CELL) do
      for col = math.floor(x / CELL), math.floor((x + width - 1) / CELL) do
        local cell = stack:crop(col * CELL - x, row * CELL - y, storey * STOREY - z, CELL, CELL, STOREY)
        if cell:count() > 0 then
          local tile = se.tile.new({ name = name, stack = cell })
          pieces[#pieces + 1] = { tile = tile, col = col, row = row, storey = storey }
        end
      end
    end
  end
  return pieces
end

---Sets pieces as props. One that meets another is merged with it, as where eaves hang over a tree.
---@param world se.World
---@param pieces Piece[]
---@param col integer
---@param row integer
---@param storey integer
function tiles.stamp(world, pieces, col, row, storey)
  for _, piece in ipairs(pieces) do
    local c, r, s, tile = col + piece.col, row + piece.row, storey + piece.storey, piece.tile
    local there = world:get("prop", c, r, s)
    if there then
      local both = there:stack()
      both:blit(tile:stack(), 0, 0, 0)
      tile = se.tile.new({ name = tile:name(), stack = both })
    end
    world:set("prop", c, r, s, tile)
  end
end

---Sets a wall on one side of a cell. A cell holds only its north and west walls: the others are its neighbours'.
---@param world se.World
---@param col integer
---@param row integer
---@param storey integer
---@param side integer From 0 for south, clockwise.
---@param tile se.Tile Drawn for the south side.
function tiles.set_wall(world, col, row, storey, side, tile)
  local grid = side % 2 == 0 and "we_wall" or "ns_wall"
  world:set(grid, side == 3 and col + 1 or col, side == 0 and row + 1 or row, storey, tile, side)
end

return tiles
