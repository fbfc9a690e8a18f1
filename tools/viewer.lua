-- `slice view`: shows a model or a map, and loads it again whenever its file changes. Its arguments are the file's
-- path, and then key=value for each option of a sheet.

local INK, PAPER, QUIET, ALARM = 0x2B2840, 0xF4F0E6, 0x8E8AA8, 0xF2777A
local STEPS_BETWEEN_LOOKS = 20

local world = se.world.new(1, 1, 1)
---The model, unless a map is shown.
---@type se.Object?
local object
---@type se.Camera
local camera = { yaw = 0.6, zoom = 1, view = 0.5, snap = false }
local path, options, bytes, caption = "", {}, nil, ""
---@type string?
local problem
local height, shown, spinning = 1, 1, true
local last_x, last_y = 0, 0

---@param value number
---@param least number
---@param most number
---@return number
local function clamp(value, least, most)
  return math.max(least, math.min(most, value))
end

---Hides a model's slices, or a map's storeys, from `count` up, to look inside.
---@param count number
local function peel(count)
  shown = clamp(count, 1, height)
  camera.cutaway = not object and shown < height and { storey = shown - 1 } or nil
  if object then
    object:reset_slices()
    for z = shown, height - 1 do
      object:set_slice_color(z, se.rgb(0, 0, 0, 0))
    end
  end
end

local function load_model()
  local stack = se.stack.load(path, next(options) and options or nil)
  local width, depth, slices = stack:size()
  caption = ("%s   %d x %d x %d   %d voxels"):format(path, width, depth, slices, stack:count())
  stack = stack:trimmed()
  world, height = se.world.new(1, 1, 1), select(3, stack:size())
  object = world:add_object(stack, 0, 0, 0)
end

local function load_map()
  world = se.world.load(path)
  height = select(3, world:size())
  caption = ("%s   %d x %d cells   %d storeys"):format(path, world:size())
end

---Points the camera at the middle of what there is, from far enough to see it all.
local function frame_all()
  local x, y, z, width, depth, tall = world:bounds()
  if x and y and z and width and depth and tall then
    local across, picture_width, picture_height = math.sqrt(width ^ 2 + depth ^ 2), se.gfx.size()
    local fit = 0.85 * math.min(picture_width / across, picture_height / (across / 2 + tall))
    camera.x, camera.y, camera.z = x + width / 2, y + depth / 2, z + tall / 2
    camera.zoom = clamp(fit < 1 and fit or math.floor(fit), 0.25, 8)
  end
end

local function reload()
  local now = se.fs.read(path)
  if now ~= bytes then
    (path:lower():find("%.lua$") and load_map or load_model)()
    if not bytes then
      frame_all()
    end
    bytes = now
    peel(height)
  end
end

function se.load(args)
  path = args[1]
  for i = 2, #args do
    local key, value = args[i]:match("(%w+)=(%w+)")
    options[key] = tonumber(value) or value == "true" or value
  end
  se.window.set({ title = path, aspect = "expand" })
  reload()
end

function se.update(dt, inputs)
  if se.time.steps() % STEPS_BETWEEN_LOOKS == 0 then
    -- A file that is being saved may be half written, so the last good model stays.
    local loaded, message = pcall(reload)
    problem = not loaded and tostring(message):gsub("^.-:%d+: [%w.]+: ", "") or nil
  end
  for _, event in ipairs(inputs or {}) do
    local key = (event.type == "press" or event.type == "repeat") and event.button
    if key == "up" or key == "down" then
      peel(shown + (key == "up" and 1 or -1))
    end
  end

  local x, y = se.input.pointer()
  if se.input.down("mouse_left") and not se.input.pressed("mouse_left") then
    spinning = false
    camera.yaw, camera.view =
      camera.yaw + (x - last_x) * 0.015, clamp(tonumber(camera.view) + (y - last_y) * 0.006, 0.25, 1)
  end
  if se.input.down("mouse_right") and not se.input.pressed("mouse_right") then
    local from_x, from_y = se.camera.to_world(camera, last_x, last_y)
    local to_x, to_y = se.camera.to_world(camera, x, y)
    spinning, camera.x, camera.y = false, (camera.x or 0) + from_x - to_x, (camera.y or 0) + from_y - to_y
  end
  last_x, last_y = x, y
  spinning = spinning ~= se.input.pressed("space")
  local turn = (se.input.down("right") and 2 or 0) - (se.input.down("left") and 2 or 0) + (spinning and 0.6 or 0)
  camera.yaw = camera.yaw + turn * dt
  camera.zoom = clamp(camera.zoom * 1.2 ^ select(2, se.input.wheel()), 0.25, 8)
  if se.input.pressed("escape") then
    se.exit()
  end
end

function se.draw()
  local width, picture_height = se.gfx.size()
  se.gfx.clear(INK)
  world:draw(camera)
  se.gfx.text(caption .. (shown < height and ("   showing 0 to %d"):format(shown - 1) or ""), 8, 6, PAPER)
  se.gfx.text(se.gfx.wrap(problem or "", width - 16), 8, 22, ALARM)
  se.gfx.text(
    "Drag or ←→ turn   Right-drag pan   Wheel zoom   ↑↓ peel   Space spin   Esc quit",
    8,
    picture_height - 18,
    QUIET
  )
end
