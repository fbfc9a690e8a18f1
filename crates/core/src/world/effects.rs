//! What is drawn in a world and takes no part in it: decals, cell tints and particles.

use glam::DVec3;
use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use super::{CellAt, World};
use crate::budget::Charge;
use crate::{Budget, Color, Result, SharedImage, invalid, limits};

/// The most particles alive in one world.
const MOST_PARTICLES: usize = 1 << 18;

slotmap::new_key_type! {
    /// Names a decal of one world, and no other decal after it is removed.
    pub struct DecalId;
}

impl DecalId {
    /// A small number that no other decal of its world has, until this one is removed.
    pub fn index(self) -> u32 {
        slotmap::Key::data(&self).as_ffi() as u32
    }
}

/// A picture that lies on the tops of the map's voxels, one pixel to a voxel.
#[derive(Debug, Clone)]
pub struct Decal {
    /// The picture.
    pub image: SharedImage,
    /// Where its centre is.
    pub position: [f64; 3],
    /// Radians clockwise.
    pub angle: f64,
    /// Voxels for each of its pixels.
    pub scale: f64,
    /// Multiplies its colours.
    pub tint: Color,
    /// How far above and below its position it marks the ground.
    pub reach: f64,
}

impl Decal {
    /// The reach of a decal that is given none: a step up or down.
    pub const USUAL_REACH: f64 = 4.0;
}

/// Particles that start together. Each differs from these figures by up to the spreads, at random.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Burst {
    pub count: i64,
    pub position: [f64; 3],
    pub spread: f64,
    /// Voxels a second, and the most that is added in a random direction.
    pub velocity: [f64; 3],
    pub speed: f64,
    /// Voxels a second for each second, downward.
    pub gravity: f64,
    /// The longest that one lasts, in seconds. The shortest is half of that.
    pub life: f64,
    /// At the start of a particle's life, and at its end.
    pub colors: [Color; 2],
    pub sizes: [f64; 2],
    /// What each shows. By default, a square.
    pub image: Option<SharedImage>,
    /// Whether they are drawn as they are, whatever the light.
    pub glow: bool,
}

#[derive(Debug)]
pub(crate) struct Particle {
    position: DVec3,
    velocity: DVec3,
    life: f64,
}

/// A burst in flight. Where its particles are follows from the time, so nothing steps them.
#[derive(Debug)]
pub(crate) struct Flight {
    pub burst: Burst,
    started: f64,
    particles: Vec<Particle>,
    _charge: Charge,
}

impl Flight {
    /// Each living particle's place, colour and size.
    pub fn at(&self, time: f64) -> impl Iterator<Item = ([f64; 3], Color, f64)> {
        let (age, Burst { gravity, colors, sizes, .. }) = (time - self.started, &self.burst);
        self.particles.iter().filter(move |particle| age < particle.life).map(move |particle| {
            let (spent, fall) = (age / particle.life, DVec3::Z * (gravity * age * age / 2.0));
            let color = colors[0].mix(colors[1], (spent * 255.0) as u8);
            (
                (particle.position + particle.velocity * age - fall).into(),
                color,
                sizes[0] + (sizes[1] - sizes[0]) * spent,
            )
        })
    }
}

#[derive(Debug)]
pub(crate) struct Effects {
    /// Each with the count of decals before it.
    pub decals: SlotMap<DecalId, (Decal, u64, Charge)>,
    decals_added: u64,
    pub tints: FxHashMap<CellAt, Color>,
    pub flights: std::collections::VecDeque<Flight>,
    particles: usize,
    random: fastrand::Rng,
    tints_charge: Charge,
}

impl Effects {
    pub fn new(budget: &Budget) -> Self {
        let (decals, tints, flights) = Default::default();
        Self {
            decals,
            decals_added: 0,
            tints,
            flights,
            particles: 0,
            random: fastrand::Rng::with_seed(1),
            tints_charge: Charge::none(budget),
        }
    }
}

fn removed() -> crate::Error {
    invalid!("the decal was removed from its world; add a new one with world:add_decal")
}

impl World {
    /// Adds a decal. Later ones cover earlier ones.
    pub fn add_decal(&mut self, decal: Decal) -> Result<DecalId> {
        let charge = self.budget().charge(2 * size_of::<(Decal, u64, Charge)>())?;
        self.effects.decals_added += 1;
        Ok(self.effects.decals.insert((decal, self.effects.decals_added, charge)))
    }

    /// Every decal, in the order in which they were added.
    pub fn decals(&self) -> Vec<(DecalId, &Decal)> {
        let mut decals: Vec<_> = self.effects.decals.iter().collect();
        decals.sort_by_key(|(_, (_, serial, _))| *serial);
        decals.into_iter().map(|(id, (decal, ..))| (id, decal)).collect()
    }

    /// A decal, to change.
    pub fn decal_mut(&mut self, id: DecalId) -> Result<&mut Decal> {
        self.effects.decals.get_mut(id).map(|(decal, ..)| decal).ok_or_else(removed)
    }

    /// Removes a decal.
    pub fn remove_decal(&mut self, id: DecalId) -> Result<()> {
        self.effects.decals.remove(id).map(drop).ok_or_else(removed)
    }

    /// Blends a colour over the tops of one cell's voxels. A colour with no alpha takes the tint off. Outside the
    /// world it does nothing.
    pub fn set_cell_tint(&mut self, at: CellAt, color: Color) -> Result<()> {
        const BYTES: usize = 2 * size_of::<(CellAt, Color)>();
        let is_inside = self.inside(crate::Grid::Floor, at).is_some();
        let Effects { tints, tints_charge, .. } = &mut self.effects;
        if tints.remove(&at).is_some() {
            tints_charge.shrink(BYTES);
        }
        if color.alpha() != 0 && is_inside {
            tints_charge.grow(BYTES)?;
            tints.insert(at, color);
        }
        Ok(())
    }

    /// Takes every cell's tint off.
    pub fn clear_cell_tints(&mut self) {
        (self.effects.tints, self.effects.tints_charge) = (FxHashMap::default(), Charge::none(self.budget()));
    }

    /// Starts some particles now. Past the most that a world can have, the oldest go.
    pub fn emit(&mut self, burst: Burst) -> Result<()> {
        let count = limits::within("count", burst.count, 0..=MOST_PARTICLES as i64)? as usize;
        limits::within("life", burst.life, 0.0..=3600.0)?;
        let (now, charge) =
            (self.time(), self.budget().charge(2 * size_of::<Flight>() + count * size_of::<Particle>())?);
        let effects = &mut self.effects;
        // Bursts mostly end in the order in which they began. One that outlives the next is looked at again later.
        for _ in 0..effects.flights.len().min(2) {
            match effects.flights.pop_front() {
                Some(flight) if now < flight.started + flight.burst.life => effects.flights.push_back(flight),
                ended => effects.particles -= ended.map_or(0, |flight| flight.particles.len().max(1)),
            }
        }
        effects.particles += count.max(1);
        while effects.particles > MOST_PARTICLES {
            effects.particles -=
                effects.flights.pop_front().map_or(0, |flight| flight.particles.len().max(1));
        }
        let random = &mut effects.random;
        let in_ball = |random: &mut fastrand::Rng| loop {
            let point = DVec3::new(random.f64(), random.f64(), random.f64()) * 2.0 - 1.0;
            if point.length_squared() <= 1.0 {
                break point;
            }
        };
        let particle = |_| Particle {
            position: DVec3::from(burst.position) + in_ball(random) * burst.spread,
            velocity: DVec3::from(burst.velocity) + in_ball(random) * burst.speed,
            life: burst.life * (1.0 - random.f64() / 2.0),
        };
        let particles = (0..count).map(particle).collect();
        effects.flights.push_back(Flight { burst, started: now, particles, _charge: charge });
        Ok(())
    }
}
