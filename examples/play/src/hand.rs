//! What the mouse is doing.

use crate::{Outcome, game::Game};
use permuzzle::draw::View;

/// How far a sticker is pushed before its layer turns. The puzzle's radius is 1.
const PUSH: f64 = 0.08;
const DEGREES_PER_RADIUS: f64 = 90.0;

#[derive(Clone, Copy)]
pub enum Hand {
    Open,
    OnSticker {
        from: [f64; 2],
    },
    OnBackground {
        from: [f64; 2],
        view: View,
    },
    /// One drag makes one move.
    Spent,
}

impl Hand {
    pub fn follow(&mut self, game: &mut Game, place: [f64; 2], is_down: bool) -> Outcome {
        match *self {
            Self::Open if is_down => self.grab(game, place)?,
            Self::OnSticker { from } if (place[0] - from[0]).hypot(place[1] - from[1]) > PUSH => {
                if let Some(turn) = game.scene_at_rest()?.drag(from, place) {
                    game.make("turn", vec![turn]);
                    *self = Self::Spent;
                }
            }
            Self::OnBackground { from, view } => {
                let [right, down] = [0, 1].map(|axis| (place[axis] - from[axis]) * DEGREES_PER_RADIUS);
                game.view = View::new((view.theta() - right).rem_euclid(360.0), (view.phi() - down).clamp(0.0, 180.0))?;
            }
            _ => {}
        }
        if !is_down && !matches!(std::mem::replace(self, Self::Open), Self::Open) {
            println!("let go at θ = {:.0}, φ = {:.0}", game.view.theta(), game.view.phi());
        }
        Ok(())
    }

    fn grab(&mut self, game: &Game, from: [f64; 2]) -> Outcome {
        let sticker = game.scene_at_rest()?.sticker_at(from);
        println!("grab {}", sticker.map_or("the view".into(), |point| format!("sticker {point}")));
        *self = if sticker.is_some() { Self::OnSticker { from } } else { Self::OnBackground { from, view: game.view } };
        Ok(())
    }
}
