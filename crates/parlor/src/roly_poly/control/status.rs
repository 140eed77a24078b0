//! What the board has told the controller.

use parlor_roly_poly::{Level, Role, Standing, protocol::Report};

use super::self_test::SelfTest;
use crate::roly_poly::link::Message;

#[derive(Default)]
pub struct Status {
    pub standing: Standing,
    pub has_sensor_fault: bool,
    /// Whether the board has answered a request about the prey. The first firmware never does.
    pub takes_prey_requests: bool,
    /// The level at which the board is playing the prey.
    pub computer: Option<Level>,
    /// A greeting may mean a reset, after which the board must be told again who plays the prey.
    pub needs_player: bool,
    pub self_test: Option<SelfTest>,
    /// A line that means nothing to this program, or why the link failed.
    pub remark: String,
}

impl Status {
    pub fn follow(&mut self, messages: Vec<Message>) {
        for message in messages {
            self.remark.clear();
            match message {
                Message::Report(Report::Greeting { .. }) => {
                    (self.needs_player, self.self_test) = (true, None)
                }
                Message::Report(Report::Standing(standing)) => self.standing = standing,
                Message::Report(Report::SensorFault) => self.has_sensor_fault = true,
                Message::Report(Report::SensorReady) => self.has_sensor_fault = false,
                Message::Report(Report::Prey(level)) => {
                    (self.takes_prey_requests, self.computer) = (true, level)
                }
                Message::Report(_) => {}
                Message::Text(line) if line.starts_with(SelfTest::PREFIX) => {
                    self.self_test.get_or_insert_default().follow(&line);
                }
                Message::Text(line) => self.remark = line,
            }
        }
    }

    /// Whether nothing but the keyboard can move the prey.
    pub fn prey_has_keys(&self) -> bool {
        self.takes_prey_requests && self.has_sensor_fault && self.computer.is_none()
    }

    /// The side whose steps each side's keys ask for. The prey's steps move the self-test's dot.
    pub fn keymap(&self) -> [Role; 2] {
        if self.self_test.is_some() {
            [Role::Prey; 2]
        } else if self.prey_has_keys() {
            Role::ALL
        } else {
            [Role::Predator; 2]
        }
    }
}
