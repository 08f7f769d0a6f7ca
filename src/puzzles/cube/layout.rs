//! Where the pieces' stickers lie among the 54 facelets. The slots are in the order that most cube programs use.

pub(crate) const FACELETS: usize = 54;

/// UR UF UL UB DR DF DL DB FR FL BL BR, each from its reference sticker.
pub(crate) const EDGES: [[usize; 2]; 12] = [
    [5, 10],
    [7, 19],
    [3, 37],
    [1, 46],
    [32, 16],
    [28, 25],
    [30, 43],
    [34, 52],
    [23, 12],
    [21, 41],
    [50, 39],
    [48, 14],
];

/// URF UFL ULB UBR DFR DLF DBL DRB, each clockwise from its U or D sticker.
pub(crate) const CORNERS: [[usize; 3]; 8] =
    [[8, 9, 20], [6, 18, 38], [0, 36, 47], [2, 45, 11], [29, 26, 15], [27, 44, 24], [33, 53, 42], [35, 17, 51]];
