-- The window and the picture. Every key is optional.

---@type se.Conf
return { id = "town", title = "Town", width = 640, height = 360, view = "isometric" }
