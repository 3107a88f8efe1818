//! The gradients against finite differences, the exported models against the networks, and SPSA on a known hill.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::gradient::{POLICY_SHARE, Pass};
use super::network::Network;
use super::parameters::Parameters;
use super::samples::{Replayer, Sample};
use super::*;
use crate::eval::{Evaluator, Model, POLICY_SCALE, VALUE_SCALE, Weights};
use crate::game::{Position, Rule};
use crate::search::Tuning;
use crate::tactics::ThreatBoard;

fn games() -> Vec<TrainingGame> {
    let lines = include_str!("../../tests/data/selfplay-v1.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn layers(network: &mut Network) -> Vec<&mut Parameters> {
    let Network { cell_rows, move_rows, hidden, second, move_weights: [ours, theirs], .. } = network;
    let mut layers = vec![&mut cell_rows.own, &mut cell_rows.shared, &mut move_rows.own, &mut move_rows.shared];
    layers.extend([&mut hidden.weights, &mut hidden.bias, &mut second.weights, &mut second.bias]);
    layers.extend([&mut ours.weights, &mut ours.bias, &mut theirs.weights, &mut theirs.bias]);
    layers.extend([&mut network.window_bias, &mut network.pool_bias]);
    layers.extend([&mut network.value_weights, &mut network.move_tables]);
    layers
}

/// X's and O's, with no layer at zero, and already rounded.
fn shaken_models(rng: &mut impl Rng) -> Vec<Model> {
    let mut models: Vec<Model> = bytemuck::zeroed_vec(2);
    for model in &mut models {
        let mut network = Network::random(rng);
        for layer in layers(&mut network) {
            layer.numbers().iter_mut().for_each(|value| *value += rng.random_range(-0.02..0.02));
        }
        network.refresh();
        network.export(model);
    }
    models
}

/// The loss whose gradient a pass claims to find.
fn objective(pass: &mut Pass, networks: &mut [Network], sample: &Sample) -> f64 {
    let opinion = pass.observe(networks, sample, false);
    let (logit, policy) = (f64::from(opinion.logit), opinion.policy_loss.unwrap_or(0.0));
    logit.exp().ln_1p() - f64::from(sample.target) * logit + f64::from(POLICY_SHARE * policy)
}

/// Moves each layer a little along its claimed gradient, and a little at random, which shows what the gradient lacks.
#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const STEP: f32 = 2e-3;
    let (rng, pass) = (&mut ChaCha8Rng::seed_from_u64(1), &mut Pass::new());
    let mut networks: Vec<Network> = shaken_models(rng).iter().map(Network::from_model).collect();
    let mut telling = [[false; 16]; 2];
    Replayer::default().replay(
        &games()[0],
        |turn| (2..6).contains(&turn),
        |sample| {
            let mut taught = networks.clone();
            pass.observe(&mut taught, sample, true);
            let here = objective(pass, &mut networks, sample);
            for (player, network) in taught.iter_mut().enumerate() {
                network.cell_rows.backpropagate();
                network.move_rows.backpropagate();
                for (index, layer) in layers(network).into_iter().enumerate() {
                    let gradient: &[f32] = bytemuck::cast_slice(&layer.gradients);
                    let length = gradient.iter().map(|slope| slope * slope).sum::<f32>().sqrt().max(1e-9);
                    let direction: Vec<f32> =
                        gradient.iter().map(|slope| slope / length + rng.random_range(-0.1..0.1)).collect();
                    let claimed = f64::from(gradient.iter().zip(&direction).map(|(slope, by)| slope * by).sum::<f32>());
                    let original = layers(&mut networks[player])[index].values.clone();
                    let [behind, ahead] = [-STEP, STEP].map(|step| {
                        let numbers = layers(&mut networks[player]).swap_remove(index).numbers();
                        numbers.iter_mut().zip(&direction).for_each(|(value, by)| *value += step * by);
                        networks[player].refresh();
                        let there = objective(pass, &mut networks, sample);
                        layers(&mut networks[player])[index].values.clone_from(&original);
                        (there - here) / f64::from(step)
                    });
                    networks[player].refresh();
                    // A step may cross the corner of a clipped unit on one side; the other side then has the slope.
                    let errors = [behind, ahead, (behind + ahead) / 2.0].map(|slope| (slope - claimed).abs());
                    let tolerance = 3e-4 + 0.05 * claimed.abs();
                    assert!(
                        errors.iter().any(|&error| error < tolerance),
                        "layer {index}: {claimed}, not {behind} or {ahead}"
                    );
                    telling[player][index] |= claimed.abs() > 2e-3;
                }
            }
        },
    );
    assert!(!telling.as_flattened().contains(&false), "a layer's gradients were too small to judge: {telling:?}");
}

#[test]
fn the_rounded_models_agree_with_the_float_ones() {
    let (models, pass) = (shaken_models(&mut ChaCha8Rng::seed_from_u64(3)), &mut Pass::new());
    let mut networks: Vec<Network> = models.iter().map(Network::from_model).collect();
    let (mut values, mut scores) = (Vec::new(), Vec::new());
    for game in games() {
        let empty = Position::empty(game.board, game.rule);
        let mut evaluator = Evaluator::new([&models[0], &models[1]], &empty, &ThreatBoard::new(&empty));
        Replayer::default().replay(
            &game,
            |_| true,
            |sample| {
                let exact = pass.observe(&mut networks, sample, false).logit * VALUE_SCALE as f32;
                values.push((evaluator.value(sample.board) as f32, exact));
                let mut exact = pass.scores.iter().filter(|_| sample.best.is_some());
                evaluator.score_moves(sample.board, sample.pressure, &sample.candidates, |_, score| {
                    scores.extend(exact.next().map(|exact| (score as f32, exact * POLICY_SCALE as f32)));
                });
            },
        );
    }
    for pairs in [values, scores] {
        assert!(pairs.iter().filter(|pair| pair.1.abs() > 40.0).count() > 20, "the numbers are too small to judge");
        pairs
            .iter()
            .for_each(|(rounded, exact)| assert!((rounded - exact).abs() < 8.0, "{rounded} stands for {exact}"));
    }
}

#[test]
fn a_model_survives_being_made_a_network_and_rounded_again() {
    let model = Weights::embedded().models(Rule::Freestyle)[0];
    let mut again = bytemuck::zeroed_box::<Model>();
    Network::from_model(model).export(&mut again);
    assert!(bytemuck::bytes_of(model) == bytemuck::bytes_of(&*again));
}

#[test]
fn a_fit_from_other_weights_changes_only_the_rules_that_have_games_unless_it_spreads() {
    let (start, mut games) = (Weights::embedded(), games());
    games.iter_mut().for_each(|game| game.rule = Rule::Caro);
    let settings =
        FitSettings { epochs: 1, seed: 1, tables_only: false, start: Some(start), spreads: false, report: &drop };
    let (fitted, spread) = (fit(&games, &settings), fit(&games, &FitSettings { spreads: true, ..settings }));
    let model = |weights: &Weights, rule| bytemuck::bytes_of(weights.models(rule)[1]).to_vec();
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroExact];
    assert_eq!(rules.map(|rule| model(start, rule) == model(&fitted, rule)), [true, true, true, false, false]);
    assert!(rules.into_iter().all(|rule| model(&spread, rule) == model(&fitted, Rule::Caro)));
}

#[test]
fn spsa_climbs_to_the_top_of_a_hill() {
    let (parameters, mut top) = (Tuning::PARAMETERS, Tuning::BEST);
    (0..2).for_each(|index| top.values()[index] += 2.0 * parameters[index].step);
    let distance = |mut tuning: Tuning| {
        (0..2)
            .map(|index| ((tuning.values()[index] - { top }.values()[index]) / parameters[index].step).powi(2))
            .sum::<f32>()
    };
    let mut spsa = Spsa { tuning: Tuning::BEST, seed: 1, pairs: 500 };
    for index in 0..spsa.pairs {
        let [first, second] = spsa.rivals(index).map(distance);
        spsa.learn(index, if first < second { 1 } else { -1 });
    }
    assert!(distance(Tuning::BEST) > 7.9 && distance(spsa.tuning) < 0.1, "{}", distance(spsa.tuning));
}
