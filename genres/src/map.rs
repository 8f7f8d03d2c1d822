//! Maps in the Moving AI letters.

use tercio_sim::{Map, MapSizeError, Terrain};

use crate::LoadError;
use crate::mistake::{At, Log};

/// Reads the text of a `.map` file. Mistakes name the file as `name`.
pub fn parse_map(name: &str, text: &str) -> Result<Map, LoadError> {
    let mut log = Log::default();
    let file = log.add_file(name.to_owned());
    from_file(text, file).map_err(|(at, message)| {
        log.error(at, message);
        log.failure()
    })
}

pub(crate) fn from_file(text: &str, file: At) -> Result<Map, (At, String)> {
    let lines = text.trim_start_matches('\u{feff}').lines();
    let lines = lines.flat_map(|line| line.split('\r')).zip(1..);
    let lines = lines.map(|(text, line)| (text.trim(), At { line, column: 1, ..file }));
    let mut lines = lines.filter(|(text, _)| !text.is_empty());
    let (mut width, mut height) = (None, None);
    for (line, at) in lines.by_ref() {
        let side =
            |text: &str| text.trim().parse::<u32>().map_err(|_| (at, MapSizeError.to_string()));
        match line.split_once(char::is_whitespace).unwrap_or((line, "")) {
            ("type", _) => {}
            ("width", text) => width = Some(side(text)?),
            ("height", text) => height = Some(side(text)?),
            ("map", "") => break,
            _ => {
                return Err((
                    at,
                    "a map begins with lines `type`, `height`, `width`, `map`".into(),
                ));
            }
        }
    }
    let size = width.zip(height).ok_or((file, "the map's header lacks its size".to_owned()))?;
    let map = from_rows(lines, file)?;
    let (width, height) = (map.width(), map.height());
    if (width, height) != size {
        let said = format!("{} x {}", size.0, size.1);
        return Err((
            file,
            format!("the header says {said} cells, but there are {width} x {height}"),
        ));
    }
    Ok(map)
}

pub(crate) fn from_rows<'a>(
    rows: impl Iterator<Item = (&'a str, At)>,
    whole: At,
) -> Result<Map, (At, String)> {
    let (mut cells, mut width, mut height) = (Vec::new(), 0, 0);
    for (row, at) in rows {
        height += 1;
        if row.len().max(height) > Map::MAX_SIDE as usize {
            return Err((at, MapSizeError.to_string()));
        }
        for letter in row.chars() {
            cells.push(match letter {
                '.' | 'G' | 'S' => Terrain::Ground,
                'W' => Terrain::Water,
                'T' | '@' | 'O' => Terrain::Wall,
                _ => return Err((at, format!("`{letter}` is not one of the map letters .GSWT@O"))),
            });
        }
        if height == 1 {
            width = row.len();
        } else if row.len() != width {
            return Err((
                at,
                format!("this row has {} cells, and the first has {width}", row.len()),
            ));
        }
    }
    Map::from_cells(width as u32, height as u32, cells).map_err(|error| (whole, error.to_string()))
}
