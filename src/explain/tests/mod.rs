mod checker;
mod hints;
mod steps;
mod techniques;
