//! What each command does. One that waits is carried out again on every tick, so an edit to it takes hold at once.

use super::call::Call;
use super::look::{Look, Mark, Pose};
use super::program::lua_path;
use super::{Order, Story, Value};
use rushlight_api::{Host, Rect, Vec2};

const MAX_SECONDS: u32 = 86_400;
const MAX_COLOR: u32 = 0xff_ffff;
const MAX_MARKS: usize = 256;
/// A script that loops by `jump` has no end, so what it can leave behind needs a limit of its own.
const MAX_NAMES: usize = 65_536;
const MAX_NAME_BYTES: usize = 256;

pub(super) enum Outcome {
    Done(Value),
    Wait,
    Order(Order),
    Jump(String),
}

/// Carries out `call`, which began `seconds` ago.
pub(super) fn carry_out(
    call: &Call,
    seconds: f64,
    story: &mut Story,
    look: &mut Look,
    host: &mut Host,
) -> Result<Outcome, String> {
    call.check_count()?;
    if let Some(result) = on_story(call, story)? {
        return Ok(Outcome::Done(result));
    }
    let assets = host.assets();
    let until = |is_over| Ok(if is_over { Outcome::Done(Value::Nil) } else { Outcome::Wait });
    let point = |at| Ok::<_, String>(Vec2::new(call.number(at)? as f32, call.number(at + 1)? as f32));
    let index = |at| call.whole(at, 255, None).map(|index| index as u8);
    let pose = || Ok::<_, String>(Pose { sprite: call.text(1)?.into(), clip: call.text_or(2, "")?.into(), seconds });
    match call.name.as_str() {
        "say" | "message" | "choose" => {
            call.speech()?;
            if call.name == "choose" {
                (3..call.arguments.len().max(4)).try_for_each(|at| call.text(at).map(drop))?;
            }
            return Ok(Outcome::Wait);
        }
        "text" | "box" if look.marks.len() >= MAX_MARKS => {
            return Err(format!("{MAX_MARKS} texts and boxes are on the screen; call clear first"));
        }
        "text" => {
            let color = (*call.at(3) != Value::Nil).then(|| index(3)).transpose()?;
            look.marks.push(Mark::Text(call.text(0)?.into(), point(1)?, color));
        }
        "box" => {
            let (corner, size) = (point(0)?, point(2)?);
            look.marks.push(Mark::Box(Rect::new(corner.x, corner.y, size.x, size.y), index(4)?));
        }
        "clear" => look.marks.clear(),
        "animate" => {
            let (target, pose) = (name(call)?, pose()?);
            let is_over = pose.milliseconds() >= pose.length(&assets)?;
            look.animation = (!is_over).then(|| (target.into(), pose));
            return until(is_over);
        }
        "pose" if *call.at(1) == Value::Nil => _ = look.poses.remove(name(call)?),
        "pose" => {
            let pose = pose()?;
            pose.clip(&assets)?;
            look.poses.insert(name(call)?.into(), pose);
        }
        "sound" => {
            let sound = call.text(0)?;
            let volume = if *call.at(1) == Value::Nil { 1.0 } else { call.within(1, 0..=4)? };
            assets.sound(sound).ok_or_else(|| format!("data/ has no sound `{sound}`"))?;
            host.play_sound(sound).volume(volume as f32);
        }
        "palette" if call.arguments.is_empty() => look.colors.clear(),
        "palette" => _ = look.colors.insert(index(0)?, call.whole(1, MAX_COLOR, None)?),
        "fade" => {
            let (to, length) = (call.within(0, 0..=1)? as f32, call.within(1, 0..=MAX_SECONDS)?);
            let fade = &mut look.fade;
            if seconds == 0.0 {
                fade.from = fade.amount;
            }
            // Fading back in needs no colour: it leaves the one that it is in.
            fade.color = call.whole(2, MAX_COLOR, Some(if fade.from > 0.0 { fade.color } else { 0 }))?;
            fade.amount = if seconds < length { fade.from + (to - fade.from) * (seconds / length) as f32 } else { to };
            return until(seconds >= length);
        }
        "wait" => return until(seconds >= call.within(0, 0..=MAX_SECONDS)? && seconds > 0.0),
        "wait_for" => return until(story.flag(call.text(0)?)),
        "jump" => {
            let path = lua_path(call.text(0)?);
            assets.text(&path).ok_or_else(|| format!("data/ has no script `{path}`"))?;
            return Ok(Outcome::Jump(path));
        }
        "move" => return Ok(Outcome::Order(Order::Move { actor: call.text(0)?.into(), to: point(1)? })),
        "scene" => return Ok(Outcome::Order(Order::Scene(call.text(0)?.into()))),
        "battle" => return Ok(Outcome::Order(Order::Battle(call.text(0)?.into()))),
        own => return Ok(Outcome::Order(Order::Own { name: own.into(), arguments: call.arguments.clone() })),
    }
    Ok(Outcome::Done(Value::Nil))
}

/// Carries out `call` if it only reads or writes the story.
pub(super) fn on_story(call: &Call, story: &mut Story) -> Result<Option<Value>, String> {
    let is_full = story.flags.len() + story.variables.len() + story.items.len() >= MAX_NAMES;
    let amount = || call.whole(1, u32::MAX, Some(1));
    let mut result = Value::Nil;
    match call.name.as_str() {
        "flag" => result = story.flag(name(call)?).into(),
        "get" => result = story.get(name(call)?),
        "count" => result = f64::from(story.count(name(call)?)).into(),
        "take" => {
            let left = story.count(name(call)?).checked_sub(amount()?);
            if let Some(left) = left {
                story.set_count(name(call)?, left);
            }
            result = left.is_some().into();
        }
        "set" if *call.at(1) == Value::Nil => _ = story.variables.remove(name(call)?),
        "set_flag" if *call.at(1) == Value::Flag(false) => story.set_flag(name(call)?, false),
        "set" | "set_flag" | "add" | "give" if is_full => {
            return Err(format!("the story holds {MAX_NAMES} flags, variables and items; clear some"));
        }
        "set_flag" if matches!(call.at(1), Value::Nil | Value::Flag(true)) => story.set_flag(name(call)?, true),
        "set_flag" => return Err(call.wants(1, "true or false")),
        "set" => _ = story.variables.insert(name(call)?.into(), call.at(1).clone()),
        "add" => {
            let name = name(call)?;
            let old = story.variables.get(name).map_or(Some(0.0), Value::number);
            let sum = old.ok_or_else(|| format!("the variable `{name}` is not a number"))? + call.number(1)?;
            result = sum.clamp(f64::MIN, f64::MAX).into();
            story.variables.insert(name.into(), result.clone());
        }
        "give" => story.set_count(name(call)?, story.count(name(call)?).saturating_add(amount()?)),
        _ => return Ok(None),
    }
    Ok(Some(result))
}

fn name(call: &Call) -> Result<&str, String> {
    let name = call.text(0)?;
    if name.len() > MAX_NAME_BYTES { Err(call.wants(0, "a name of up to 256 bytes")) } else { Ok(name) }
}
