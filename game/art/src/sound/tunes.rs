//! The tunes, all in D minor so that one can fade into the other.

use super::instruments::{drum, flute, horn, lute, viols};
use super::score::{Part, Score};
use super::signal::Signal;

/// A slow air in three time for flute and lute. The flute rests for the last two bars.
pub fn camp() -> [Signal; 2] {
    const CHORDS: &str = "
        D3 A3 D4 F4    | C3 G3 C4 E4  | Bb2 F3 Bb3 D4 | F2 F3 A3 C4 |
        G2 G3 Bb3 D4   | D3 A3 D4 F4  | Bb2 F3 Bb3 D4 | A2 E3 A3 C4 |
        F2 F3 C4 A4    | C3 G3 E4 G4  | G2 G3 D4 Bb4  | D3 A3 F4 A4 |
        Bb2 F3 D4 F4   | G2 G3 Bb3 D4 | A2 E3 A3 E4   | D3 A3 D4 F4 |
        Bb2 F3 D4 F4   | C3 G3 C4 E4";
    const AIR: &str = "
        A4:2 D5:3 E5:1  | G5:3 F5:1 E5:2       | F5:2 D5:3 C5:1      | A4:5 -:1      |
        Bb4:2 D5:3 G5:1 | F5:3 E5:1 D5:2       | D5:2 F5:2 E5:1 D5:1 | E5:4 -:1 C5:1 |
        F5:2 A5:3 Bb5:1 | G5:3 E5:1 C5:2       | D5:2 G5:2 Bb5:2     | A5:4 -:1 G5:1 |
        F5:3 E5:1 D5:2  | Bb4:2 D5:2 G5:1 F5:1 | E5:3 D5:1 C#5:2     | D5:6";
    let flute = Part { instrument: flute, gain: 0.42, pan: 0.2 };
    let viols = Part { instrument: viols, gain: 0.1, pan: 0.2 };
    let lute = Part { instrument: lute, gain: 0.7, pan: -0.2 };
    let mut score = Score::new(80., 6., 18);
    score.melody(flute, 0, AIR);
    score.melody(lute, 16, "D5:3 C5:1 Bb4:2 | G4:3 E4:1 G4:2");
    score.chords(lute, CHORDS, &[(0., 0)]);
    score.chords(Part { gain: 0.5, ..lute }, CHORDS, &[(1., 1), (2., 2), (3., 3), (4., 2), (5., 1)]);
    score.chords(viols, CHORDS, &[(0., 0), (0., 1)]);
    score.perform(2.2, -9.)
}

/// A pavane. The horn states the theme; the flute takes it an octave up and brings it home.
pub fn title() -> [Signal; 2] {
    const CHORDS: &str = "
        D2 D3 A3 D4 F4   | F2 F3 A3 C4 F4  | C3 E3 G3 C4 E4  | D2 D3 A3 D4 F4  |
        Bb2 F3 Bb3 D4 F4 | F2 F3 A3 C4 F4  | G2 D3 Bb3 D4 G4 | A2 E3 A3 C#4 E4 |
        D2 D3 A3 D4 F4   | F2 F3 A3 C4 F4  | C3 E3 G3 C4 E4  | G2 D3 B3 D4 G4  |
        Bb2 F3 Bb3 D4 F4 | G2 D3 Bb3 D4 G4 | A2 E3 A3 E4 A4  | D2 D3 A3 D4 F4";
    const THEME: &str = "
        D4:4 A4:3 G4:1  | A4:4 C5:2 A4:2 | G4:3 F4:1 E4:2 G4:2  | F4:2 E4:1 F4:1 D4:3 -:1 |
        F4:4 Bb4:3 C5:1 | A4:4 F4:2 A4:2 | G4:3 A4:1 Bb4:2 G4:2 | E4:2 F4:1 G4:1 A4:3 -:1";
    const ANSWER: &str = "
        D5:4 A5:3 G5:1  | A5:4 C6:2 A5:2      | G5:3 F5:1 E5:2 G5:2 | B5:3 A5:1 G5:3 -:1 |
        F5:4 Bb5:3 A5:1 | G5:3 F5:1 E5:2 D5:2 | D5:3 E5:1 C#5:4     | D5:7 -:1";
    const UNDER_ANSWER: &str = "
        F4:8      | F4:4 A4:4  | E4:6 C4:2 | D4:4 B3:3 -:1 |
        D4:4 F4:4 | Bb4:4 G4:4 | A4:4 E4:4 | F4:3 E4:1 D4:3 -:1";
    const DRUM: &str = "
        D2:4 D2:2 D2:2 | F2:8 | C2:4 C2:2 C2:2 | D2:8 | F2:4 F2:2 F2:2 | F2:8 | G2:8 | A2:4 A2:1 A2:1 A2:1 A2:1 |
        D2:4 D2:2 D2:2 | F2:8 | C2:4 C2:2 C2:2 | G2:8 | F2:4 F2:2 F2:2 | G2:8 | A2:4 A2:2 A2:2 | D2:8";
    let horn = Part { instrument: horn, gain: 0.5, pan: -0.15 };
    let flute = Part { instrument: flute, gain: 0.5, pan: 0.25 };
    let viols = Part { instrument: viols, gain: 0.24, pan: 0.2 };
    let lute = Part { instrument: lute, gain: 0.36, pan: -0.3 };
    let drum = Part { instrument: drum, gain: 0.36, pan: 0. };
    let mut score = Score::new(100., 8., 16);
    score.melody(horn, 0, THEME);
    score.melody(flute, 8, ANSWER);
    score.melody(Part { gain: 0.32, ..horn }, 8, UNDER_ANSWER);
    score.melody(drum, 0, DRUM);
    score.chords(viols, CHORDS, &[(0., 0), (0., 1), (0., 2), (0., 3)]);
    score.chords(lute, CHORDS, &[(0., 1), (0.1, 2), (0.2, 3), (0.3, 4), (4., 2), (5., 3), (6., 4), (7., 3)]);
    score.perform(2.8, -6.)
}

/// A galloping jig. The horn calls over lute and drum, and the flute answers.
pub fn skirmish() -> [Signal; 2] {
    const HALF: &str = "
        D2 D3 A3 D4 | D2 D3 A3 F4 | C2 C3 G3 E4 | D2 D3 A3 D4 |
        Bb2 F3 Bb3 D4 | C2 C3 G3 E4 | A2 E3 A3 C#4 | A2 E3 A3 E4";
    const TURN: &str = "
        F2 F3 C4 F4 | C2 C3 G3 E4 | G2 D3 Bb3 D4 | D2 D3 A3 F4 |
        Bb2 F3 Bb3 D4 | G2 D3 Bb3 G4 | A2 E3 A3 E4 | A2 E3 A3 C#4";
    const CALL: &str = "
        D4:2 D4:1 A4:3 | A4:2 G4:1 F4:2 D4:1 | E4:2 G4:1 C5:2 G4:1 | A4:5 -:1 |
        Bb4:2 A4:1 F4:2 D4:1 | G4:2 F4:1 E4:2 G4:1 | A4:3 E4:2 C#4:1 | E4:5 -:1";
    const ANSWER: &str = "
        D5:1 E5:1 F5:1 A5:3 | A5:1 G5:1 F5:1 D5:2 F5:1 | E5:1 F5:1 G5:1 C6:2 G5:1 | A5:5 -:1 |
        Bb5:1 A5:1 G5:1 F5:2 D5:1 | G5:1 F5:1 E5:1 C5:2 E5:1 | A5:2 E5:1 C#5:2 E5:1 | A5:5 -:1";
    const RALLY: &str = "
        C5:3 A4:2 C5:1 | G4:3 E4:2 G4:1 | Bb4:2 A4:1 G4:2 Bb4:1 | A4:5 -:1 |
        D5:3 Bb4:2 F4:1 | G4:2 Bb4:1 D5:3 | E5:3 C#5:2 Bb4:1 | A4:2 G4:1 E4:2 -:1";
    const DRUM: &str = "D2:2 D2:1 A2:3 | D2:2 D2:1 A2:2 A2:1 | D2:2 D2:1 A2:3 | D2:1 D2:1 D2:1 A2:1 A2:1 A2:1";
    let horn = Part { instrument: horn, gain: 0.5, pan: -0.15 };
    let flute = Part { instrument: flute, gain: 0.5, pan: 0.25 };
    let viols = Part { instrument: viols, gain: 0.2, pan: 0.2 };
    let lute = Part { instrument: lute, gain: 0.45, pan: -0.3 };
    let drum = Part { instrument: drum, gain: 0.3, pan: 0. };
    let chords = [HALF, HALF, TURN].join("|");
    let mut score = Score::new(156., 6., 24);
    score.melody(horn, 0, CALL);
    score.melody(flute, 8, ANSWER);
    score.melody(horn, 16, RALLY);
    score.melody(drum, 0, &[DRUM; 6].join("|"));
    score.chords(viols, &chords, &[(0., 0), (0., 1)]);
    score.chords(lute, &chords, &[(0., 1), (1., 2), (2., 2), (3., 3), (4., 2), (5., 1)]);
    score.perform(1.6, -8.)
}
