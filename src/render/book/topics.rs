//! What a book teaches: each kind of puzzle and each variant rule, in words for a newcomer.

use crate::generate::Kind;

#[derive(Debug)]
pub(super) struct Topic {
    /// The keywords of its rules. A rule with a word after its keyword goes by both, if it can.
    pub(super) keywords: &'static [&'static str],
    pub(super) heading: &'static str,
    /// What it puts before the name of a puzzle, if anything.
    pub(super) prefix: &'static str,
    pub(super) rules: &'static str,
    pub(super) sample: Sample,
}

/// Where a topic's worked example comes from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Sample {
    Generated(Kind, usize),
    /// Lines of a cage grid of this size, which also hold with boxes. Givens are added to them.
    Clues(usize, &'static str),
    /// The same for a 4×4 grid that never has boxes.
    Unboxed(&'static str),
}

/// In the order of a book.
pub(super) const TOPICS: &[Topic] = &[
    Topic {
        keywords: &["latin"],
        heading: "Latin Square",
        prefix: "",
        rules: "Some cells are filled in. Fill the others so that no value repeats in a row or \
                in a column.",
        sample: Sample::Unboxed(""),
    },
    Topic {
        keywords: &["boxes"],
        heading: "Sudoku",
        prefix: "",
        rules: "Thick lines divide the grid into boxes. No value may repeat in a row, in a \
                column or in a box.",
        sample: Sample::Generated(Kind::Sudoku, 4),
    },
    Topic {
        keywords: &["jigsaw", "piece"],
        heading: "Jigsaw Sudoku",
        prefix: "Jigsaw",
        rules: "Thick lines divide the grid into pieces of many shapes. Each piece holds every \
                value once, as each row and column does.",
        sample: Sample::Generated(Kind::Jigsaw, 5),
    },
    Topic {
        keywords: &["cage"],
        heading: "KenKen",
        prefix: "KenKen",
        rules: "Each outlined group of cells is a cage. Its values must make the number in its \
                corner, by the sign that follows the number: add them for +, and multiply them \
                for ×. For − take the others away from one of them, and for ÷ divide one of them \
                by the others. A cage of one cell holds its number. Unless the puzzle forbids \
                it, a value may repeat in a cage, though never in a row or column.",
        sample: Sample::Generated(Kind::KenKen, 4),
    },
    Topic {
        keywords: &["cage ?"],
        heading: "Hidden Signs",
        prefix: "",
        rules: "A cage with ? after its number may use any of +, −, × and ÷. One with +/× uses \
                either of those two.",
        sample: Sample::Unboxed("cage ? 8 r1c1 r1c2\ncage ? 7 r3c1 r4c1\ncage ? 6 r3c3 r4c3"),
    },
    Topic {
        keywords: &["cage %"],
        heading: "Remainders",
        prefix: "",
        rules: "A cage marked mod has two cells. Dividing one of them by the other leaves its \
                number over.",
        sample: Sample::Unboxed("cage % 1 r2c2 r2c3\ncage % 3 r3c1 r4c1"),
    },
    Topic {
        keywords: &["cage ^"],
        heading: "Powers",
        prefix: "",
        rules: "In a cage marked ^, one value to the power of the other makes the number. With \
                more cells, the powers are stacked in some order and worked out from the top.",
        sample: Sample::Unboxed("cage ^ 16 r1c1 r1c2\ncage ^ 9 r4c2 r4c3"),
    },
    Topic {
        keywords: &["cage |"],
        heading: "Bitwise OR",
        prefix: "",
        rules: "Write the values of a cage marked | in binary. Its number has a 1 in each place \
                where any of them has a 1.",
        sample: Sample::Unboxed("cage | 6 r1c1 r1c2\ncage | 3 r3c2 r3c3"),
    },
    Topic {
        keywords: &["killer"],
        heading: "Killer Sudoku",
        prefix: "Killer",
        rules: "A dashed line encloses each cage. The values in a cage add up to the number in \
                its corner, and no value repeats in a cage, a row, a column or a box.",
        sample: Sample::Generated(Kind::Killer, 4),
    },
    Topic {
        keywords: &["greater"],
        heading: "Futoshiki",
        prefix: "Greater-Than",
        rules: "A sign between two cells compares their values. It opens towards the larger one \
                and points at the smaller.",
        sample: Sample::Generated(Kind::Futoshiki, 4),
    },
    Topic {
        keywords: &["towers"],
        heading: "Towers",
        prefix: "Skyscraper",
        rules: "Think of each value as the height of a tower. A number outside the grid says how \
                many towers can be seen from there, along its row or column. A tower hides every \
                lower one behind it.",
        sample: Sample::Generated(Kind::Towers, 4),
    },
    Topic {
        keywords: &["adjacent", "apart"],
        heading: "Neighbours",
        prefix: "Neighbours",
        rules: "A dot joins two cells whose values differ by 1, and a cross two whose values do \
                not. Where a puzzle says that all the dots are shown, it leaves the crosses out.",
        sample: Sample::Clues(
            4,
            "adjacent r1c1 r2c1\nadjacent r2c2 r2c3\napart r1c2 r1c3\napart r3c1 r3c2",
        ),
    },
    Topic {
        keywords: &["marks"],
        heading: "Pencil Marks",
        prefix: "Pencilmark",
        rules: "A cell with small values in it holds one of those values.",
        sample: Sample::Clues(
            4,
            "marks r1c1 2 3\nmarks r2c2 1 3\nmarks r3c3 2 4\nmarks r4c4 1 2",
        ),
    },
    Topic {
        keywords: &["diagonals"],
        heading: "Diagonals",
        prefix: "Diagonal",
        rules: "Each of the two marked diagonals holds every value once.",
        sample: Sample::Clues(4, "diagonals"),
    },
    Topic {
        keywords: &["diagonal+", "diagonal-"],
        heading: "One Diagonal",
        prefix: "Diagonal",
        rules: "The cells under a thin line from corner to corner hold every value once.",
        sample: Sample::Clues(4, "diagonal+"),
    },
    Topic {
        keywords: &["windoku"],
        heading: "Windows",
        prefix: "Windoku",
        rules: "Each shaded window holds every value once.",
        sample: Sample::Clues(4, "windoku"),
    },
    Topic {
        keywords: &["region"],
        heading: "Extra Regions",
        prefix: "Extra-Region",
        rules: "No value repeats in a shaded region. The cells of each region are listed under \
                the grid.",
        sample: Sample::Clues(4, "region r1c1 r2c3 r3c2 r4c3"),
    },
    Topic {
        keywords: &["distinct"],
        heading: "Cages without Totals",
        prefix: "Killer",
        rules: "A dashed cage with no number may have any total, but no value repeats in it.",
        sample: Sample::Clues(4, "distinct r2c2 r2c3 r3c2 r3c3"),
    },
    Topic {
        keywords: &["disjoint"],
        heading: "Disjoint Groups",
        prefix: "Disjoint",
        rules: "Cells at the same place in their boxes all differ: no two top left corners are \
                the same, and so on. In a jigsaw, count the places of a piece in reading order.",
        sample: Sample::Clues(4, "disjoint"),
    },
    Topic {
        keywords: &["antiknight"],
        heading: "Anti-Knight",
        prefix: "Anti-Knight",
        rules: "Two cells must differ if a chess knight could jump from one to the other: two \
                cells one way, and one cell across.",
        sample: Sample::Clues(6, "antiknight"),
    },
    Topic {
        keywords: &["antiking"],
        heading: "Anti-King",
        prefix: "Anti-King",
        rules: "Two cells must differ if they touch, even at a corner.",
        sample: Sample::Clues(6, "antiking"),
    },
    Topic {
        keywords: &["nonconsecutive"],
        heading: "Non-Consecutive",
        prefix: "Non-Consecutive",
        rules: "Two cells that share a side never hold values that differ by 1.",
        sample: Sample::Clues(6, "nonconsecutive"),
    },
    Topic {
        keywords: &["odd", "even"],
        heading: "Odd and Even",
        prefix: "Odd-Even",
        rules: "A cell with a grey disc holds an odd value, and one with a grey square an even \
                value.",
        sample: Sample::Clues(4, "odd r1c3 r2c2 r3c1\neven r1c1 r2c4 r3c3"),
    },
    Topic {
        keywords: &["maximum", "minimum"],
        heading: "Fortresses",
        prefix: "Fortress",
        rules: "A grey cell whose chevrons point outwards is larger than each cell that they \
                point to. If they point inwards, it is smaller.",
        sample: Sample::Clues(4, "maximum r2c3\nminimum r3c2"),
    },
    Topic {
        keywords: &["index"],
        heading: "Indexing",
        prefix: "Indexing",
        rules: "A shaded cell says where a value stands. If it indexes columns, then a 4 in \
                column 1 puts that row's 1 in column 4. One that indexes rows does the same down \
                its column, and one that indexes a box counts its places in reading order. The \
                note under the grid says which kind it is.",
        sample: Sample::Clues(4, "index column r1c1 r2c1 r3c1 r4c1"),
    },
    Topic {
        keywords: &["white", "black"],
        heading: "Kropki Dots",
        prefix: "Kropki",
        rules: "A white dot joins two values that differ by 1. A black dot joins a value and its \
                double. A 1 and a 2 may have either. A number in a dot is the difference, or the \
                ratio, to use instead. Unless the puzzle says so, not every dot that fits is shown.",
        sample: Sample::Clues(
            4,
            "white r1c1 r2c1\nwhite r4c2 r4c3\nblack r1c1 r1c2\nblack r2c4 r3c4",
        ),
    },
    Topic {
        keywords: &["negative"],
        heading: "Missing Dots",
        prefix: "Kropki",
        rules: "Where a puzzle says so, a missing dot is a clue too: two neighbours with no dot \
                between them hold values that the dot would not fit.",
        sample: Sample::Clues(6, "negative white"),
    },
    Topic {
        keywords: &["x", "v"],
        heading: "X and V",
        prefix: "XV",
        rules: "Two values with an X between them add up to 10. Two with a V add up to 5. \
                Unless the puzzle says so, not every X and V that fits is shown.",
        sample: Sample::Clues(6, "x r1c1 r1c2\nv r2c3 r2c4\nx r4c5 r5c5\nv r5c2 r6c2"),
    },
    Topic {
        keywords: &["negative xv"],
        heading: "Missing X and V",
        prefix: "XV",
        rules: "Where a puzzle says so, every X and V is shown: two neighbours with neither \
                between them do not add up to 5 or to 10.",
        sample: Sample::Clues(6, "negative xv"),
    },
    Topic {
        keywords: &["thermo"],
        heading: "Thermometers",
        prefix: "Thermo",
        rules: "The values rise along a thermometer, from its bulb to its tip. They may rise by \
                more than 1 at a time.",
        sample: Sample::Clues(4, "thermo r2c1 r1c1 r1c2\nthermo r3c2 r3c3 r3c4"),
    },
    Topic {
        keywords: &["thermo slow"],
        heading: "Slow Thermometers",
        prefix: "Slow Thermo",
        rules: "Along a slow thermometer, each value is the same as the one before it or larger, \
                from the bulb to the tip.",
        sample: Sample::Clues(4, "thermo slow r2c1 r3c2 r3c3 r2c4 r1c4"),
    },
    Topic {
        keywords: &["arrow"],
        heading: "Arrows",
        prefix: "Arrow",
        rules: "The values along an arrow add up to the value in its circle. They may repeat \
                where the other rules allow it.",
        sample: Sample::Clues(4, "arrow r1c2 r1c3 r1c4\narrow r3c1 r3c2 r4c2"),
    },
    Topic {
        keywords: &["pill"],
        heading: "Pill Arrows",
        prefix: "Arrow",
        rules: "Read the cells of a pill as one number, from the left or from the top. The \
                values along its arrow add up to that number.",
        sample: Sample::Clues(4, "pill r3c2 r3c3 / r3c4 r2c3 r1c2"),
    },
    Topic {
        keywords: &["doublearrow"],
        heading: "Double Arrows",
        prefix: "Double Arrow",
        rules: "The two circled values at the ends of a line have the same total as the values \
                between them.",
        sample: Sample::Clues(
            4,
            "doublearrow r1c1 r1c2 r1c3 r1c4\ndoublearrow r2c1 r3c1 r4c2",
        ),
    },
    Topic {
        keywords: &["whisper"],
        heading: "Whispers",
        prefix: "Whisper",
        rules: "Each two values that follow one another on a whisper line are far apart. The \
                note under the grid gives the least difference.",
        sample: Sample::Clues(4, "whisper r1c1 r1c2 r1c3\nwhisper r2c2 r3c2 r3c1"),
    },
    Topic {
        keywords: &["renban"],
        heading: "Renban Lines",
        prefix: "Renban",
        rules: "A renban line holds a run of consecutive values in any order, such as 4, 2, 3. \
                None repeats.",
        sample: Sample::Clues(4, "renban r1c1 r2c1 r2c2\nrenban r3c4 r3c3 r4c3"),
    },
    Topic {
        keywords: &["nabner"],
        heading: "Nabner Lines",
        prefix: "Nabner",
        rules: "Any two values on a nabner line differ by 2 or more, however far apart on the \
                line they are.",
        sample: Sample::Clues(4, "nabner r1c1 r1c2\nnabner r2c2 r3c2\nnabner r3c4 r4c4"),
    },
    Topic {
        keywords: &["palindrome"],
        heading: "Palindromes",
        prefix: "Palindrome",
        rules: "A palindrome line reads the same from either end.",
        sample: Sample::Clues(4, "palindrome r1c2 r1c3 r2c3\npalindrome r2c1 r3c1 r3c2"),
    },
    Topic {
        keywords: &["between"],
        heading: "Between Lines",
        prefix: "Between",
        rules: "Each value on the line is larger than one of its circled ends, and smaller than \
                the other.",
        sample: Sample::Clues(4, "between r2c1 r1c1 r1c2\nbetween r3c4 r4c3 r4c2"),
    },
    Topic {
        keywords: &["lockout"],
        heading: "Lockout Lines",
        prefix: "Lockout",
        rules: "The values in the two diamonds differ by at least the amount that is given under \
                the grid. Each value on the line between them is larger than both, or smaller \
                than both.",
        sample: Sample::Clues(4, "lockout r1c3 r2c3 r2c2\nlockout r4c2 r3c2 r4c1"),
    },
    Topic {
        keywords: &["entropic"],
        heading: "Entropic Lines",
        prefix: "Entropic",
        rules: "Split the values into low, middle and high ones: in a 9×9 grid, 1 to 3, 4 to 6 \
                and 7 to 9. Any three cells that follow one another on the line hold one of \
                each.",
        sample: Sample::Clues(
            6,
            "entropic r1c1 r1c2 r2c2 r3c2\nentropic r5c3 r5c4 r5c5 r4c5",
        ),
    },
    Topic {
        keywords: &["modular"],
        heading: "Modular Lines",
        prefix: "Modular",
        rules: "Any three cells that follow one another on the line leave different remainders \
                when divided by 3, as 4, 2 and 6 do. The note under the grid may name another \
                number than 3.",
        sample: Sample::Clues(
            6,
            "modular r1c1 r1c2 r2c2 r3c2\nmodular r5c3 r5c4 r5c5 r4c5",
        ),
    },
    Topic {
        keywords: &["regionsum"],
        heading: "Region Sum Lines",
        prefix: "Region Sum",
        rules: "The borders of the boxes, or of the jigsaw pieces, cut the line into parts. \
                Every part of one line has the same total.",
        sample: Sample::Clues(4, "regionsum r1c2 r1c3 r1c4\nregionsum r2c2 r3c2 r4c2"),
    },
    Topic {
        keywords: &["zipper"],
        heading: "Zipper Lines",
        prefix: "Zipper",
        rules: "Pair off the cells of the line from its two ends inwards. Every pair has the \
                same total. If a cell is left in the middle, it holds that total.",
        sample: Sample::Clues(4, "zipper r2c1 r3c1 r4c2\nzipper r1c3 r2c3 r2c2"),
    },
    Topic {
        keywords: &["sandwich"],
        heading: "Sandwiches",
        prefix: "Sandwich",
        rules: "A number outside the grid is the total of the values that lie between the \
                smallest and the largest value of its row or column. A 0 means that those two \
                stand side by side.",
        sample: Sample::Clues(4, "sandwich left 0 3 . 5"),
    },
    Topic {
        keywords: &["xsum"],
        heading: "X-Sums",
        prefix: "X-Sum",
        rules: "A number outside the grid is the total of the first few cells from that side. \
                The very first cell says how many, and counts as one of them.",
        sample: Sample::Clues(4, "xsum left 6 . 6 .\nxsum top . . . 9"),
    },
    Topic {
        keywords: &["room"],
        heading: "Numbered Rooms",
        prefix: "Numbered Room",
        rules: "A number outside the grid stands somewhere in its row or column. The first cell \
                from that side says where: if it holds 3, the number is in the third cell.",
        sample: Sample::Clues(4, "room left 4 . . ."),
    },
    Topic {
        keywords: &["littlekiller"],
        heading: "Little Killers",
        prefix: "Little Killer",
        rules: "A number with an arrow outside the grid is the total of the diagonal that the \
                arrow points along. Values may repeat on it where the other rules allow.",
        sample: Sample::Clues(4, "littlekiller 12 r1c2 r2c3\nlittlekiller 5 r3c1 r4c2"),
    },
    Topic {
        keywords: &["sum", "weighted"],
        heading: "Sums",
        prefix: "Sum",
        rules: "The cells of a lettered area make the sum that is given for its letter under the \
                grid. Values may repeat in it where the other rules allow.",
        sample: Sample::Clues(4, "sum 7 r1c1 r1c2 r2c1\nsum 3 r3c2 r3c3"),
    },
    Topic {
        keywords: &["equalsums"],
        heading: "Equal Sums",
        prefix: "Equal Sum",
        rules: "Areas with the same letter have the same total.",
        sample: Sample::Clues(4, "equalsums r1c1 r1c2 / r3c3 r4c3 r4c4"),
    },
    Topic {
        keywords: &["quad"],
        heading: "Quadruples",
        prefix: "Quadruple",
        rules: "Each value in a small circle stands in one of the four cells around it. A value \
                that is listed twice stands in two of them.",
        sample: Sample::Clues(4, "quad r1c2 1 4 4\nquad r3c2 2 3"),
    },
    Topic {
        keywords: &["contains"],
        heading: "Required Values",
        prefix: "Required Value",
        rules: "A lettered area holds the values that are listed for its letter under the grid.",
        sample: Sample::Clues(4, "contains 4 / r1c1 r1c2\ncontains 1 2 / r3c2 r3c3"),
    },
    Topic {
        keywords: &["clone"],
        heading: "Clones",
        prefix: "Clone",
        rules: "Grey shapes with the same letter are copies: each holds the same values in the \
                same places.",
        sample: Sample::Clues(4, "clone r1c1 r1c2 / r3c3 r3c4"),
    },
    Topic {
        keywords: &["samevalues"],
        heading: "Same Values",
        prefix: "Same Value",
        rules: "Areas with the same letter hold the same values, in any order.",
        sample: Sample::Clues(4, "samevalues r1c1 r2c1 / r3c2 r3c3"),
    },
    Topic {
        keywords: &["circles"],
        heading: "Counting Circles",
        prefix: "Counting Circle",
        rules: "A value in a circle says how many circles hold that value. If one circle holds a \
                3, exactly three do.",
        sample: Sample::Clues(4, "circles r1c1 r2c1 r3c3"),
    },
    Topic {
        keywords: &["countdistinct"],
        heading: "Counting Values",
        prefix: "Counting",
        rules: "The value in a circle says how many different values there are in the area that \
                belongs to it.",
        sample: Sample::Clues(4, "countdistinct r1c1 r1c2 r2c2 r2c3"),
    },
    Topic {
        keywords: &["pairs"],
        heading: "Allowed Pairs",
        prefix: "Pair",
        rules: "Read a lettered line from its large dot. The note under the grid lists, for each \
                value, those that may come after it.",
        sample: Sample::Clues(4, "pairs 1:3 2:4 3:1 / r2c1 r2c2 r3c2"),
    },
    Topic {
        keywords: &["regex"],
        heading: "Patterns",
        prefix: "Pattern",
        rules: "Read from its large dot, a lettered line spells the pattern under the grid. In a \
                pattern, a full stop is any value, [12] is a 1 or a 2, [^12] is any other, and | \
                separates choices. What stands before * may come any number of times, before + \
                once or more, before ? once or not at all, and before {3} three times. A to Z \
                stand for 10 to 35.",
        sample: Sample::Clues(4, "regex [12]4[^2] r1c1 r1c2 r1c3"),
    },
    Topic {
        keywords: &["automaton"],
        heading: "Automata",
        prefix: "Automaton",
        rules: "A small machine reads a lettered line from its large dot, one value at a time, \
                and must accept it. The machine of the example accepts odd and even values in \
                turn, starting with an odd one.",
        sample: Sample::Clues(4, "automaton 0 / 0 1 / 0:1:1:3 1:0:2:4 / r2c2 r2c3 r1c3"),
    },
    Topic {
        keywords: &["or"],
        heading: "Choices",
        prefix: "Choice",
        rules: "The note for a lettered area lists several things. At least one of them is true.",
        sample: Sample::Clues(4, "or\ngiven r1c2 4\ngiven r2c2 4\nend"),
    },
];
