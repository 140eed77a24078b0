//! The Wokwi project, rebuilt from its own files in this simulator.

use roly_poly_simulator::{Display, Layout, Max7219, Parts, Sensor};
use serde_json::Value;

use crate::{builds::image, prey_is_free, started_where, step_for_tilt};

const DIAGRAM: &str = include_str!("../../../wokwi/diagram.json");
const CONFIGURATION: &str = include_str!("../../../wokwi/wokwi.toml");

#[test]
fn the_diagram_plays_with_the_image_that_its_command_saves() {
    let diagram: Value = serde_json::from_str(DIAGRAM).unwrap();
    let part =
        |kind: &str| diagram["parts"].as_array().unwrap().iter().find(|part| part["type"] == kind).unwrap();
    let (uno, module, sensor) =
        (part("wokwi-arduino-uno"), part("wokwi-max7219-matrix"), part("wokwi-mpu6050"));
    let uno_pin = |part: &Value, pin: &str| {
        let end = format!("{}:{pin}", part["id"].as_str().unwrap());
        let wire = diagram["connections"].as_array().unwrap().iter().find(|wire| wire[1] == *end).unwrap();
        let (board, pin) = wire[0].as_str().unwrap().split_once(':').unwrap();
        assert_eq!(uno["id"], board);
        pin
    };
    assert_eq!(["SDA", "SCL", "VCC", "GND"].map(|pin| uno_pin(sensor, pin)), ["A4", "A5", "5V", "GND.2"]);
    assert_eq!(["V+", "GND"].map(|pin| uno_pin(module, pin)), ["5V", "GND.1"]);
    assert_eq!(module["attrs"]["layout"], "fc16");
    let pins = ["DIN", "CS", "CLK"].map(|pin| uno_pin(module, pin).parse().unwrap());

    let command =
        CONFIGURATION.lines().find_map(|line| line.split_once("parlor roly-poly flash ")).unwrap().1;
    let (options, file) = command.split_once(" --write-hex ").unwrap();
    assert!(CONFIGURATION.ends_with(&format!("\n[wokwi]\nversion = 1\nfirmware = '{file}'\n")));
    let image = image(&Vec::from_iter(options.split(' ')));

    let parts = |seed| Parts {
        image: image.clone(),
        display: Display::Max7219(Max7219::new(pins, Layout::FC16)),
        sensor: Sensor::mpu6050(0x68, 0x68, seed),
        ..Parts::new(seed)
    };
    let (mut board, _) = started_where(parts, prey_is_free);
    assert_eq!(step_for_tilt(&mut board, 0.6, 0.0), (1, 0));
}
