//! The command line, run as a user runs it, with real compilers and real processes.

mod audit;
mod batches;
mod blame;
mod containment;
mod corpus;
mod described;
mod evidence;
mod explain;
mod export;
mod generators;
mod guidance;
mod hunt;
mod inputs;
mod judge;
mod judge_packages;
mod locate;
mod manual;
mod packages;
mod programs;
mod released;
mod samples;
mod shards;
mod slow;
mod support;
mod validators;
