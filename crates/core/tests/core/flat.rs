//! Sprites, rectangles and text, against plain references.

use std::sync::Arc;

use slice_core::draw::{Font, Sprite};
use slice_core::{Budget, Color, Image, Rect};

use crate::scene::color;
use crate::support::*;

#[test]
fn sprites_match_a_plain_reference_on_every_renderer() {
    let mut renderers = every_renderer();
    for seed in 0..200 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (width, height) = (rng.u32(1..150), rng.u32(1..50));
        let (mut list, mut expected) = (list(width, height), vec![Color::BLACK.0; (width * height) as usize]);
        for _ in 0..4 {
            let mut image = Image::new(&Budget::default(), rng.i64(3..40), rng.i64(3..20)).unwrap();
            image.pixels_mut().fill_with(|| if rng.u8(0..4) == 0 { 0 } else { color(rng, seed % 2 == 0).0 });
            let source = Rect::new(1, 2, image.rect().w - 2, image.rect().h - 2);
            let mut sprite =
                Sprite::at(f64::from(rng.i32(-10..150)) + 0.3, f64::from(rng.i32(-10..50)) - 0.4);
            if rng.bool() {
                sprite.angle = if rng.bool() { rng.f64() * 7.0 } else { 0.0 };
                sprite.scale = [(); 2].map(|()| [1.0, -1.0, 2.0, 0.3 + rng.f64() * 3.0][rng.usize(..4)]);
                (sprite.origin, sprite.tint) = ([rng.f64() * 9.0, rng.f64() * 9.0], color(rng, true));
            }
            let (sin, cos) = sprite.angle.sin_cos();
            let mut on_an_edge = false;
            let mut painted = expected.clone();
            for (pixel, at) in painted.iter_mut().zip(0..) {
                let (x, y) = (
                    f64::from(at % width) + 0.5 - sprite.position[0],
                    f64::from(at / width) + 0.5 - sprite.position[1],
                );
                let u = (x * cos + y * sin) / sprite.scale[0] + sprite.origin[0];
                let v = (y * cos - x * sin) / sprite.scale[1] + sprite.origin[1];
                let near = (-1.0..f64::from(source.w + 1)).contains(&u)
                    && (-1.0..f64::from(source.h + 1)).contains(&v);
                on_an_edge |= near && [u, v].iter().any(|along| (along - along.round()).abs() < 2e-5);
                if (0.0..f64::from(source.w)).contains(&u) && (0.0..f64::from(source.h)).contains(&v) {
                    *pixel = blend(
                        Color(*pixel),
                        image.get(u as i64 + 1, v as i64 + 2).unwrap().times(sprite.tint),
                    )
                    .0;
                }
            }
            // Which texel such a pixel shows is up to the rounding.
            if !on_an_edge {
                expected = painted;
                list.sprite(&Arc::new(image), source, &sprite).unwrap();
            }
        }
        assert_all_draw(&mut renderers, &list, &expected, &format!("seed {seed}"));
    }
}

#[test]
fn one_pixel_stretches_to_an_exact_rectangle() {
    let mut image = Image::new(&Budget::default(), 1, 1).unwrap();
    image.set(0, 0, RED).unwrap();
    let mut list = list(700, 20);
    list.sprite(
        &Arc::new(image),
        Rect::new(0, 0, 1, 1),
        &Sprite { scale: [641.0, 7.0], ..Sprite::at(3.0, 2.0) },
    )
    .unwrap();
    assert_eq!(count(&render(&list), RED), 641 * 7);
}

#[test]
fn huge_numbers_draw_what_they_should_or_nothing() {
    let mut image = Image::new(&Budget::default(), 2, 2).unwrap();
    image.pixels_mut().fill(RED.0);
    let image = Arc::new(image);
    let shown = |sprite: Sprite| {
        let mut list = list(20, 20);
        list.sprite(&image, image.rect(), &sprite).unwrap();
        count(&render(&list), RED)
    };
    for far in [1e30, -1e30, f64::MAX, 3e9] {
        assert_eq!(shown(Sprite::at(far, 0.0)), 0);
        assert_eq!(shown(Sprite { angle: far, ..Sprite::at(0.0, far) }), 0);
        assert_eq!(shown(Sprite { scale: [1.0 / far, 0.0], ..Sprite::at(5.0, 5.0) }), 0);
    }
    assert_eq!(shown(Sprite { scale: [1e15; 2], origin: [1.0; 2], angle: 1.0, ..Sprite::at(5.0, 5.0) }), 400);
    let mut list = list(20, 20);
    list.rect([-1e15, 5.0, 2e15, -2.0], RED).unwrap();
    assert_eq!(count(&render(&list), RED), 40);
}

#[test]
fn text_is_drawn_where_it_is_measured() {
    let (font, mut list) = (Font::built_in(), list(100, 60));
    list.text(&font, "█\t█\r\n██", [10.0, 5.0], RED, 2.0).unwrap();
    let frame = render(&list);
    assert_eq!(font.measure("█\t█\r\n██"), (30, 24));
    assert_eq!(
        (count(&frame, RED), frame.pixel(10, 5), frame.pixel(69, 28), frame.pixel(33, 52)),
        (4 * 288, RED, RED, RED)
    );
    assert_eq!(font.wrap("one two three\nunbreakable", 48), "one two\nthree\nunbreaka\nble");
}
