//! Finding the board's serial port and opening it, with advice when either fails.

use std::{io, path::Path, time::Duration};

use anyhow::{Context, Result, anyhow, bail};
use parlor_roly_poly::protocol::BAUD;
use serialport::{ErrorKind, SerialPort, SerialPortInfo, SerialPortType};

/// The USB vendor numbers of Arduinos and of the serial chips on their clones.
const VENDORS: [u16; 7] = [
    0x2341, // Arduino
    0x2a03, // Arduino.org
    0x1a86, // CH340
    0x0403, // FTDI
    0x10c4, // CP210x
    0x1b4f, // SparkFun
    0x239a, // Adafruit
];

/// The port that the user named, or else the one that looks like an Arduino.
pub fn find(named: Option<&str>) -> Result<String> {
    if let Some(name) = named {
        return Ok(name.into());
    }
    // serialport panics without this folder, which a container may lack.
    let can_list = !cfg!(target_os = "linux") || Path::new("/sys/class/tty").is_dir();
    let ports = if can_list { serialport::available_ports() } else { Ok(Vec::new()) };
    choose(&ports.context("cannot list the serial ports; name the board's with --port")?)
}

fn choose(ports: &[SerialPortInfo]) -> Result<String> {
    let (mut likely, mut others) = (Vec::new(), Vec::new());
    // macOS lists every port twice, and this name is for incoming calls.
    for port in ports.iter().filter(|port| !port.port_name.starts_with("/dev/tty.")) {
        if let SerialPortType::UsbPort(usb) = &port.port_type {
            let product = usb.product.clone().unwrap_or(format!("USB {:04x}:{:04x}", usb.vid, usb.pid));
            let list = if VENDORS.contains(&usb.vid) { &mut likely } else { &mut others };
            list.push((port.port_name.as_str(), product));
        }
    }
    let listed = |ports: &[(&str, String)]| {
        ports.iter().map(|(name, product)| format!("\n  --port {name}  ({product})")).collect::<String>()
    };
    match &likely[..] {
        [(name, _)] => Ok((*name).into()),
        [] if others.is_empty() => bail!(
            "no Arduino found. Plug it in, with a cable that carries data and not only power, or name \
             its port with --port.\nTo play without one: parlor roly-poly play"
        ),
        [] => bail!("no Arduino found. If it is one of these, name it:{}", listed(&others)),
        _ => bail!("more than one port could be the Arduino. Name it:{}", listed(&likely)),
    }
}

/// Opens a port for this program alone. That resets an Arduino.
pub fn open(name: &str) -> Result<Box<dyn SerialPort>> {
    // Windows leaves DTR off unless asked, and some boards then stay silent.
    let settings = serialport::new(name, BAUD).timeout(Duration::from_millis(1)).dtr_on_open(true);
    settings.open().map_err(|error| anyhow!(explain(name, &error)))
}

fn explain(name: &str, error: &serialport::Error) -> String {
    const BUSY: &str = "Close the program that has it open, such as a serial monitor or another parlor";
    const ABSENT: &str = "Plug the board in, or leave out --port to have it found";
    match error.kind() {
        // Windows gives one error for both.
        ErrorKind::NoDevice if cfg!(windows) => format!("{name} is busy or absent. {BUSY}. {ABSENT}"),
        ErrorKind::NoDevice => format!("{name} is busy. {BUSY}"),
        ErrorKind::Io(io::ErrorKind::NotFound) => format!("there is no port {name}. {ABSENT}"),
        ErrorKind::Io(io::ErrorKind::PermissionDenied) => format!(
            "no permission to open {name}. Join the group that owns it, then log out and in again. \
             On most Linux systems:\n  sudo usermod -aG dialout $USER"
        ),
        _ => format!(
            "cannot use {name} as a serial port ({error}). A port's name looks like /dev/ttyACM0, \
             /dev/cu.usbmodem101 or COM3"
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usb(name: &str, vid: u16) -> SerialPortInfo {
        let usb = serialport::UsbPortInfo {
            vid,
            pid: 0x7523,
            serial_number: None,
            manufacturer: None,
            product: None,
        };
        SerialPortInfo { port_name: name.into(), port_type: SerialPortType::UsbPort(usb) }
    }

    fn built_in() -> SerialPortInfo {
        SerialPortInfo { port_name: "/dev/ttyS0".into(), port_type: SerialPortType::Unknown }
    }

    #[test]
    fn an_uno_or_a_clone_is_picked_from_among_other_ports() {
        for vendor in [0x2341, 0x1a86] {
            let ports = [built_in(), usb("/dev/ttyACM0", 0x1199), usb("/dev/ttyUSB0", vendor)];
            assert_eq!(choose(&ports).unwrap(), "/dev/ttyUSB0");
        }
    }

    #[test]
    fn the_two_names_on_macos_are_one_board() {
        let ports = [usb("/dev/tty.usbmodem101", 0x2341), usb("/dev/cu.usbmodem101", 0x2341)];
        assert_eq!(choose(&ports).unwrap(), "/dev/cu.usbmodem101");
    }

    #[test]
    fn in_doubt_nothing_is_picked_and_the_choices_are_listed() {
        let refusal = |ports: &[_]| choose(ports).unwrap_err().to_string();
        assert!(refusal(&[built_in()]).starts_with("no Arduino found. Plug it in"));
        assert!(refusal(&[usb("COM3", 0x1199)]).ends_with("name it:\n  --port COM3  (USB 1199:7523)"));
        let both = refusal(&[usb("COM3", 0x2341), usb("COM4", 0x1a86)]);
        assert!(both.contains("--port COM3") && both.contains("--port COM4"));
    }

    #[test]
    fn a_lack_of_permission_names_the_remedy() {
        let error = serialport::Error::new(ErrorKind::Io(io::ErrorKind::PermissionDenied), "denied");
        assert!(explain("/dev/ttyACM0", &error).contains("usermod -aG dialout"));
    }
}
