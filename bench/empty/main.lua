-- An empty LÖVE game, which ends once its first frame is drawn.
local frames = 0

function love.draw()
  frames = frames + 1
  if frames > 1 then
    os.exit(0)
  end
end
