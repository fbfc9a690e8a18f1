-- A small canal town to stroll through, with a market, a windmill and a clock tower.
-- All of its art is made by its own Lua.

local Walker = require("walker")
local folk = require("folk")
local palette = require("art.palette")
local scenery = require("scenery")
local town = require("town")
local view = require("view")

local SPEED = 66 -- Voxels a second.
local HELP = "WASD walk   Q/E turn   Wheel zoom   V view   F11 fullscreen   Esc quit"

---@type se.World, Walker
local world, player
local show_help = true

---@param key se.Button
---@param other se.Button
---@return integer held 1 if either is, or else 0.
local function held(key, other)
  return (se.input.down(key) or se.input.down(other)) and 1 or 0
end

local function draw_help()
  local width, height = se.gfx.size()
  local text_width, text_height = se.gfx.measure(HELP)
  local x, y = math.floor((width - text_width) / 2), height - text_height - 3
  se.gfx.rect(x - 6, y - 1, text_width + 12, text_height + 2, "#2b2a40b0")
  se.gfx.text(HELP, x, y, palette.white[2])
end

---@param args string[] `photo` leaves out the help line.
function se.load(args)
  show_help = args[1] ~= "photo"
  local map = se.data.load("map.lua") --[[@as Map]]
  world = town.build(map)
  folk.add(world, map)
  player = Walker.new(world, { coat = "red", hair = "wood", hat = "gold", pack = true }, town.position(map.start))
end

function se.update(dt)
  if se.input.pressed("escape") then
    se.exit()
  elseif se.input.pressed("f11") then
    se.window.set({ fullscreen = not se.window.get().fullscreen })
  end
  view.update(dt)
  local dx, dy = view.to_world(held("d", "right") - held("a", "left"), held("s", "down") - held("w", "up"))
  player:step(dx, dy, SPEED, dt)
  folk.update(dt)
end

function se.draw(alpha)
  scenery.pose(se.time.now() + alpha / se.window.get().tick_rate)
  folk.pose(alpha)
  local x, y = player:pose(alpha)
  se.gfx.clear(palette.grass[2])
  world:draw(view.camera(x, y, alpha))
  if show_help then
    draw_help()
  end
end
