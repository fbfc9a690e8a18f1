-- A canal town by day and night, with lamps, houses to enter and people who go upstairs to bed.
-- All of its art is made by its own Lua.

local air = require("air")
local folk = require("folk")
local lamps = require("lamps")
local palette = require("art.palette")
local player = require("player")
local scenery = require("scenery")
local sky = require("sky")
local town = require("town")
local view = require("view")

local HELP = "WASD or click walk   Q/E turn   Wheel zoom   N day/night   V view   F11 fullscreen   Esc quit"

---@type se.World, Walker
local world, hero
local show_help = true

local function draw_help()
  local width, height = se.gfx.size()
  local text_width, text_height = se.gfx.measure(HELP)
  local x, y = math.floor((width - text_width) / 2), height - text_height - 3
  se.gfx.rect(x - 6, y - 1, text_width + 12, text_height + 2, "#2b2a40b0")
  se.gfx.text(HELP, x, y, palette.white[2])
end

---@param args string[] `photo` leaves out the help line. The others say how to start, as `hour=22` does: `hour`,
---`col`, `row`, `storey`, `yaw` in degrees, and `zoom` from 1 to 5.
function se.load(args)
  local start = {}
  for _, word in ipairs(args) do
    local key, value = word:match("^(%a*)=?(.*)$")
    start[key] = tonumber(value)
    show_help = show_help and key ~= "photo"
  end

  local map = se.data.load("plan.lua") --[[@as Map]]
  world = town.build(map)
  folk.add(world, map)
  hero = player.add(world, town.cell({ start.col or map.start[1], start.row or map.start[2], start.storey }))
  view.start(start.yaw, start.zoom)
  lamps.start(world)
  sky.hour = start.hour or sky.hour
  sky.update(world, 0)
end

function se.update(dt)
  if se.input.pressed("escape") then
    se.exit()
  elseif se.input.pressed("f11") then
    se.window.set({ fullscreen = not se.window.get().fullscreen })
  elseif se.input.pressed("n") then
    sky.skip()
  end
  sky.update(world, dt)
  lamps.update()
  view.update(hero, dt)
  player.update(dt)
  folk.update(dt)
  local col, row = hero:cell()
  air.update(world, col, row)
end

function se.draw(alpha)
  scenery.pose(se.time.now() + alpha / se.window.get().tick_rate)
  folk.pose(alpha)
  player.pose(alpha)
  se.gfx.clear(palette.pine[1])
  world:draw(view.camera(hero, alpha))
  if show_help then
    draw_help()
  end
end
