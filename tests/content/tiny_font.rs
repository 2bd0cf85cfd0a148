//! A TrueType font of rectangles, whose edges lie on whole pixels at a size of 10.

/// Ten units to the em would be too few for the format, so each step here is 100.
const STEP: i16 = 100;

/// A character, its advance, and its rectangle's left, bottom, right and top.
pub type Glyph = (char, i16, Option<[i16; 4]>);

/// The character that [`named`] takes for the missing glyph.
pub const MISSING: char = '\0';

const GLYPHS: [Glyph; 5] = [
    (' ', 2, None),
    ('A', 4, Some([0, 0, 2, 3])),
    ('V', 4, Some([0, 1, 2, 3])),
    ('中', 4, Some([1, -1, 3, 3])),
    ('文', 4, Some([0, 0, 3, 1])),
];

fn words(words: &[i16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

/// The ascent is 3 and the descent 1. `V` is kerned by -1 after `A`.
pub fn bytes() -> Vec<u8> {
    file(glyph_tables(&GLYPHS))
}

/// A font with names and a weight. The `glyphs` are in the order of their characters.
pub fn named(family: &str, post_script_name: &str, weight: i16, glyphs: &[Glyph]) -> Vec<u8> {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes));
    let (family, post_script_name) = (utf16(family), utf16(post_script_name));
    let (first, second) = (family.len() as i16, post_script_name.len() as i16);
    let records = [[3, 1, 0x409, 1, first, 0], [3, 1, 0x409, 6, second, first]];
    let name = [
        words(&[0, 2, 30]),
        words(records.as_flattened()),
        family,
        post_script_name,
    ];
    let os2 = [&[0, 0, weight, 5][..], &[0; 35]].concat();
    let mut tables = glyph_tables(glyphs);
    tables.insert(0, (b"OS/2", words(&os2)));
    tables.push((b"name", name.concat()));
    file(tables)
}

type Table = (&'static [u8; 4], Vec<u8>);

fn glyph_tables(glyphs: &[Glyph]) -> Vec<Table> {
    let (missing, glyphs) = match glyphs {
        [missing @ (MISSING, ..), others @ ..] => (*missing, others),
        _ => ((MISSING, 0, None), glyphs),
    };
    let count = glyphs.len() as i16 + 1;
    let groups = glyphs.len() as i16;
    let mut cmap = words(&[
        0,
        1,
        3,
        10,
        0,
        12,
        12,
        0,
        0,
        16 + 12 * groups,
        0,
        0,
        0,
        groups,
    ]);
    let (mut glyf, mut loca, mut hmtx) = (Vec::new(), words(&[0]), Vec::new());
    for (id, &(character, advance, rectangle)) in (0..).zip([missing].iter().chain(glyphs)) {
        if character != MISSING {
            let group = [character.into(), character.into(), id];
            cmap.extend(group.map(u32::to_be_bytes).as_flattened());
        }
        let [left, bottom, right, top] = rectangle.unwrap_or_default().map(|it| it * STEP);
        if rectangle.is_some() {
            let on_curve = 0x0101;
            glyf.extend(words(&[
                1, left, bottom, right, top, 3, 0, on_curve, on_curve,
            ]));
            glyf.extend(words(&[
                left,
                0,
                right - left,
                0,
                bottom,
                top - bottom,
                0,
                bottom - top,
            ]));
        }
        loca.extend(words(&[glyf.len() as i16 / 2]));
        hmtx.extend(words(&[advance * STEP, left]));
    }
    let head = [
        &[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 10 * STEP][..],
        &[0; 17],
    ]
    .concat();
    let hhea = [&[1, 0, 3 * STEP, -STEP][..], &[0; 13], &[count]].concat();
    vec![
        (b"cmap", cmap),
        (b"glyf", glyf),
        (b"head", words(&head)),
        (b"hhea", words(&hhea)),
        (b"hmtx", hmtx),
        (b"kern", words(&[0, 1, 0, 20, 1, 1, 6, 0, 0, 2, 3, -STEP])),
        (b"loca", loca),
        (b"maxp", words(&[0, 0x5000, count])),
    ]
}

fn file(tables: Vec<Table>) -> Vec<u8> {
    let mut file = words(&[1, 0, tables.len() as i16, 0, 0, 0]);
    let mut offset = 12 + 16 * tables.len() as i16;
    for (tag, table) in &tables {
        file.extend(*tag);
        file.extend(words(&[0, 0, 0, offset, 0, table.len() as i16]));
        offset += table.len() as i16;
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    file
}
