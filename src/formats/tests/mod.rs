mod boards;
mod fuzz;
mod games;
mod harness;
mod openings;
mod records;
