//! Sprites that stand in a view's world and turn toward its eye.

use super::triangles::Job;
use super::{Mesh, Perspective};
use crate::art::Sheet;
use crate::geometry::Vec2;
use crate::group::RenderGroup;
use crate::group::problems::Caller;
use crate::group::style::{Draw, Figure, Style};
use crate::handle::Name;
use crate::space::{Transform, Vec3};
use crate::triangle::paint;
use std::f32::consts::TAU;

/// The options of [`RenderGroup::billboard`]. They are set through [`Draw`].
pub struct Billboard {
    /// Nothing if there is no such sprite.
    sheet: Option<Sheet>,
    position: Vec3,
    height: f32,
    frame: u32,
    direction: u32,
    facing: Option<Vec3>,
    anchor: Option<Vec2>,
    nudge: f32,
    is_flipped: bool,
    is_upright: bool,
    is_translucent: bool,
}

impl<'a> RenderGroup<'a> {
    /// Draws the sprite called `name` in the current [`view`](Self::view), with its anchor at `position`. Its whole
    /// frame is `height` metres tall.
    #[track_caller]
    pub fn billboard<'n>(
        &mut self,
        name: impl Into<Name<'n>>,
        position: impl Into<Vec3>,
        height: f32,
    ) -> Draw<'_, 'a, Billboard> {
        let billboard = Billboard {
            sheet: self.find_sheet(name.into(), Caller::here()),
            position: position.into(),
            height,
            frame: 0,
            direction: 0,
            facing: None,
            anchor: None,
            nudge: 0.0,
            is_flipped: false,
            is_upright: true,
            is_translucent: false,
        };
        Draw::new(self, billboard)
    }
}

impl Draw<'_, '_, Billboard> {
    /// Which frame of its animation to show. The number wraps around.
    pub fn frame(&mut self, frame: u32) -> &mut Self {
        self.figure.frame = frame;
        self
    }

    /// Which of its directions to show. The number wraps around.
    pub fn direction(&mut self, direction: u32) -> &mut Self {
        (self.figure.direction, self.figure.facing) = (direction, None);
        self
    }

    /// Shows the direction that the eye sees of someone who faces along `facing`.
    pub fn facing(&mut self, facing: impl Into<Vec3>) -> &mut Self {
        self.figure.facing = Some(facing.into());
        self
    }

    /// Uses another anchor, measured in pixels from the top left of the frame.
    pub fn anchor(&mut self, anchor: impl Into<Vec2>) -> &mut Self {
        self.figure.anchor = Some(anchor.into());
        self
    }

    /// Mirrors it left to right about its anchor.
    pub fn flip_x(&mut self, is_flipped: bool) -> &mut Self {
        self.figure.is_flipped = is_flipped;
        self
    }

    /// Whether it stays vertical, as it does at first. Otherwise it also leans toward the eye, as a glow should.
    pub fn upright(&mut self, is_upright: bool) -> &mut Self {
        self.figure.is_upright = is_upright;
        self
    }

    /// Tests its depth as if it were this many metres nearer, so that a halo is not cut by its own lamp.
    pub fn nudge(&mut self, metres: f32) -> &mut Self {
        self.figure.nudge = metres;
        self
    }

    /// Blends it even at full opacity, so that the palette's translucent colours show as such. It then hides nothing.
    pub fn translucent(&mut self, is_translucent: bool) -> &mut Self {
        self.figure.is_translucent = is_translucent;
        self
    }
}

impl Billboard {
    /// Direction 0 faces the viewer, and the rest follow clockwise when seen from above.
    fn direction(&self, sheet: &Sheet, eye: Vec3) -> u32 {
        let Some(facing) = self.facing else { return self.direction };
        let turns = ((eye - self.position).yaw() - facing.yaw()) / TAU + 1.0;
        (turns * sheet.directions as f32 + 0.5) as u32
    }

    /// From the sprite's pixels, measured from its anchor, to the world.
    fn placed(&self, perspective: &Perspective, cell: [i32; 4]) -> Transform {
        let (camera, pixel) = (perspective.transform(), self.height / (cell[3] - cell[1]).max(1) as f32);
        // All billboards are parallel to the screen rather than turned to the eye, so that neighbours never cross.
        let (right, up) = if self.is_upright { (camera.x.flat().normalized(), Vec3::Y) } else { (camera.x, camera.y) };
        let x = right * if self.is_flipped { -pixel } else { pixel };
        Transform { x, y: up * -pixel, z: Vec3::ZERO, translation: self.position }
    }

    fn draw(&self, group: &mut RenderGroup, style: &Style) -> Option<()> {
        let (view, perspective) = (group.open_view(style.caller)?, group.current_view()?);
        let mut coat = group.coat(style, &view.look, self.sheet.map_or(0, |sheet| sheet.palette))?;
        let shown = self.sheet.as_ref().map(|sheet| (sheet, self.direction(sheet, perspective.eye()), self.frame));
        let (edges, cell) = match shown {
            Some((sheet, direction, frame)) => {
                let frame = group.art.frame(sheet, direction, frame)?;
                coat.paint.image = frame.drawn_image()?;
                coat.paint.flags |=
                    paint::TEXTURED | paint::CUT_OUT | if self.is_translucent { paint::SOFT } else { 0 };
                group.frame_edges(frame)
            }
            None => group.missing_texture(&mut coat).map(|_| ([-8, -16, 8, 0], [-8, -16, 8, 0]))?,
        };
        if group.target.is_inspected {
            group.note_mesh("billboard", shown);
        }

        let mut to_eye = view.lens.see_model(&self.placed(&perspective, cell));
        let distance = to_eye.translation.z;
        if self.nudge != 0.0 && distance > view.lens.near {
            // Shrinking it toward the eye leaves it where it was on the screen.
            let nearer = (distance - self.nudge).max(distance.min(2.0 * view.lens.near));
            to_eye = Transform::IDENTITY.scaled(nearer / distance) * to_eye;
        }
        let anchor = self.anchor.map_or(Vec2::ZERO, |anchor| anchor + Vec2::from((cell[0], cell[1])));
        let positions = [(0, 1), (0, 3), (2, 3), (2, 1)]
            .map(|(x, y)| Vec3::new(edges[x] as f32 - anchor.x, edges[y] as f32 - anchor.y, 0.0));
        let uvs = [(0, 0), (0, 1), (1, 1), (1, 0)].map(Vec2::from);
        let mesh = &Mesh::new(&positions, &[[0, 1, 2], [0, 2, 3]]).uvs(&uvs);
        let size = [edges[2] - edges[0], edges[3] - edges[1]].map(|side| side as u32);
        group.add_triangles(&view, &Job { mesh, to_eye, back: 0.0, coat, size, caller: style.caller });
        Some(())
    }
}

impl Figure for Billboard {
    fn push(&self, group: &mut RenderGroup, style: &Style) {
        self.draw(group, style);
    }
}
