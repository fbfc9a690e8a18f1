-- The list that `slice` shows when it is given no command. Its arguments are the kind, the name and a summary of
-- each thing to pick.

local INK, PAPER, QUIET, GOLD = 0x1D1B2A, 0xF4F0E6, 0x8E8AA8, 0xF5CF7A
local LEFT, TOP, ROW, WIDTH, VISIBLE = 40, 100, 17, 250, 13

local launcher = rawget(se, "launcher")
---@type {kind: string, name: string, summary: string}[]
local entries = {}
local chosen, first = 1, 1
local world = se.world.new(1, 1, 1)

---A small house on an island, which the logo pulls apart slice by slice.
---@return se.Stack
local function house()
  local stack = se.stack.new(28, 28, 26)
  for z = 0, 3 do
    stack:fill(3 - z, 3 - z, z, 22 + 2 * z, 22 + 2 * z, 1, z == 3 and 0x7FB862 or 0x7A5640 + z * 0x0A0604)
  end
  stack:fill(7, 8, 4, 14, 12, 10, 0xD9C9A8)
  stack:fill(7, 9, 4, 14, 10, 10, 0xF4E8CC)
  stack:fill(12, 8, 4, 4, 12, 7, 0x7A5640)
  stack:fill(7, 12, 8, 14, 4, 4, 0x6FB7D9)
  for z = 0, 7 do
    stack:fill(6, 6 + z, 14 + z, 16, 16 - 2 * z, 1, z % 2 == 0 and 0xC9553F or 0xE07050)
  end
  stack:fill(16, 10, 16, 3, 3, 9, 0x8E8AA8)
  return stack
end

local logo = world:add_object(house(), 0, 0, 0)

function se.load(args)
  se.window.set({ title = "SliceEngine" })
  for i = 1, #args, 3 do
    entries[#entries + 1] = { kind = args[i], name = args[i + 1], summary = args[i + 2] }
  end
end

---The entry under the pointer, if any.
---@return integer?
local function pointed()
  local x, y = se.input.pointer()
  local row = math.floor((y - TOP) / ROW)
  if x >= LEFT and x < LEFT + WIDTH and row >= 0 and row < VISIBLE and entries[first + row] then
    return first + row
  end
  return nil
end

function se.update(_, inputs)
  for _, event in ipairs(inputs or {}) do
    local key = (event.type == "press" or event.type == "repeat") and event.button
    if key == "up" or key == "w" then
      chosen = (chosen - 2) % #entries + 1
    elseif key == "down" or key == "s" then
      chosen = chosen % #entries + 1
    elseif event.type == "wheel" then
      chosen = math.max(1, math.min(#entries, chosen - math.floor(event.y + 0.5)))
    elseif event.type == "pointer" or key == "mouse_left" then
      chosen = pointed() or chosen
    end
  end
  first = math.max(chosen - VISIBLE + 1, math.min(first, chosen))
  if se.input.pressed("enter") or se.input.pressed("space") or se.input.pressed("mouse_left") and pointed() then
    launcher.start(entries[chosen].name)
  elseif se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  local time = se.time.now()
  se.gfx.clear(INK)
  for z = 0, 25 do
    logo:set_slice_angle(z, math.max(0, math.sin(time * 1.2 - z * 0.12)) ^ 6 * 0.5)
  end
  world:draw({ z = 11, yaw = time * 0.5 + 0.6, zoom = 4 }, 320, 30, 300, 220)

  se.gfx.text("SliceEngine", LEFT, 30, PAPER, 3)
  se.gfx.text("Pixel-art worlds, a slice at a time.", LEFT, 68, QUIET)
  for i = first, math.min(#entries, first + VISIBLE - 1) do
    local y, entry = TOP + (i - first) * ROW, entries[i]
    if i == chosen then
      se.gfx.rect(LEFT, y, WIDTH, ROW, GOLD)
    end
    se.gfx.text(entry.name, LEFT + 8, y + 2, i == chosen and INK or PAPER)
    se.gfx.text(entry.kind, LEFT + WIDTH - 8 - se.gfx.measure(entry.kind), y + 2, i == chosen and INK or QUIET)
  end
  se.gfx.text(se.gfx.wrap(entries[chosen].summary, 280), 330, 252, PAPER)
  se.gfx.text("↑↓ choose   Enter play   Esc quit", LEFT, 334, QUIET)
  se.gfx.text("slice new mygame --from " .. entries[chosen].name, 330, 334, GOLD)
end
