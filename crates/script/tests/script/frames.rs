//! Steps, input and drawing, as a script sees them.

use slice_core::Color;
use slice_core::input::{Button, Event};
use slice_script::Exit;

use crate::support::*;

#[test]
fn update_gets_its_events_once_and_nil_otherwise() {
    let boot = r#"
        local seen = {}
        function se.update(dt, inputs)
          assert(dt == 1 / 60)
          local words = {}
          for i, event in ipairs(inputs or {}) do words[i] = event.type .. ":" .. (event.label or event.button or event.text or event.x) end
          seen[#seen + 1] = (inputs and table.concat(words, " ") or "nil") .. (se.input.pressed("w") and "!" or "")
          if se.time.steps() == 2 then se.input.inject({ type = "wheel", x = 0, y = 2 }) end
        end
        function se.unload()
          assert(se.input.pointer() == 7 and select(2, se.input.wheel()) == 2 and se.input.down("w"))
          error(table.concat(seen, ", "), 0)
        end"#;
    let failure = play(folder(&[("lua/boot.lua", boot)]).path(), |game| {
        game.step()?;
        game.push(Event::Press(Button::from_name("w").unwrap(), "z".into()));
        [Event::Text("z".into()), Event::Pointer(1.0, 2.0), Event::Pointer(7.0, 8.0)]
            .into_iter()
            .for_each(|event| game.push(event));
        game.draw(0.5, |_| ())?;
        (0..3).try_for_each(|_| game.step())?;
        game.unload()
    });
    assert!(failure.unwrap_err().message.ends_with("nil, press:z text:z pointer:7!, nil, wheel:0"));
}

#[test]
fn a_draw_call_sees_an_image_as_it_was() {
    let frame = script(
        "local image = se.image.new(1, 1)
         function se.draw()
           se.gfx.clear(0x000080)
           image:set(0, 0, 0xFF0000) se.gfx.sprite(image, 0, 0)
           image:set(0, 0, 0x00FF00) se.gfx.sprite(image, 3, 0, 0, 2, 1, 1, 0, se.rgb(255, 255, 255, 51))
           image:free()
         end",
    );
    let frame = frame.unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|x| frame.pixel(x, 0)),
        [0xFF0000, 0x003366, 0x003366, 0x000080].map(Color::rgb)
    );
}

#[test]
fn objects_show_their_looks() {
    let frame = script(
        "local world, stack, image = se.world.new(1, 1, 1), se.stack.new(2, 2, 2), se.image.new(2, 1)
         stack:fill(0, 0, 0, 2, 2, 2, 0xC8C8C8)
         image:set(1, 0, 0x0000FF)
         local objects = {}
         for i = 1, 6 do objects[i] = world:add_object(stack, i * 10, 0, 0) end
         objects[1]:set_tint(0xFF0000)
         objects[2]:set_flash(0xFFFFFF, 0.2)
         objects[3]:set_visible(false)
         objects[4]:set_slice_color(1, 0x00FF00)
         objects[5]:set_slice_source(1, image, 1, 0, 1, 1)
         objects[6]:set_slice_offset(1, 5, 0)
         function se.draw() world:draw({ view = 'military' }) end",
    );
    let frame = frame.unwrap();
    let expected = [0xC80000, 0xD3D3D3, 0, 0x00C800, 0x0000FF, 0, 0xC8C8C8].map(Color::rgb);
    assert_eq!([330, 340, 350, 360, 370, 380, 385].map(|x| frame.pixel(x, 178)), expected);
}

#[test]
fn settings_change_while_the_game_runs() {
    let boot = r#"
        function se.update(dt, inputs)
          if se.time.steps() == 0 then return se.window.set({ width = 50, height = 40, tick_rate = 30, view = 0.75 }) end
          assert(dt == 1 / 30 and inputs[1].type == "resize" and inputs[1].x == 50 and se.window.get().view == 0.75)
          se.window.set(se.window.get())
          se.exit(3) se.exit(4)
        end"#;
    let ended = play(folder(&[("lua/boot.lua", boot)]).path(), |game| {
        Ok((frame(game)?.size(), frame(game).map(|_| game.exit())?))
    });
    assert_eq!(ended, Ok(((50, 40), Some(Exit::Status(3)))));
}
