---@type se.Conf
return {
  title = "My world",
  width = 640,
  height = 360,
}
