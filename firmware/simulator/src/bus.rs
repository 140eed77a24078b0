//! The I2C bus: the sensor, and perhaps a clock that has the MPU-6050's address.

use crate::Sensor;

/// A DS1307 real-time clock: eight registers and 56 bytes of RAM, at address 0x68.
pub struct Ds1307 {
    /// All 64 bytes.
    pub memory: [u8; 64],
    pointer: usize,
    awaits_pointer: bool,
    is_selected: bool,
}

impl Ds1307 {
    /// A clock with `byte` in every place.
    pub fn filled_with(byte: u8) -> Self {
        Self { memory: [byte; 64], pointer: 0, awaits_pointer: false, is_selected: false }
    }

    /// The byte at the pointer, which has six bits and moves on.
    fn next(&mut self) -> &mut u8 {
        let place = self.pointer % 64;
        self.pointer = place + 1;
        &mut self.memory[place]
    }
}

/// Every device hears every byte, and a low level from any of them wins.
pub struct Bus {
    pub sensor: Sensor,
    pub clock: Option<Ds1307>,
}

impl Bus {
    /// A START, first or repeated, and an address. Returns the acknowledgement.
    pub fn start(&mut self, address: u8) -> bool {
        if let Some(clock) = &mut self.clock {
            (clock.is_selected, clock.awaits_pointer) = (address == 0x68, true);
        }
        self.sensor.start(address) | self.selected_clock().is_some()
    }

    pub fn write(&mut self, byte: u8) -> bool {
        match self.selected_clock() {
            Some(clock) if clock.awaits_pointer => {
                (clock.pointer, clock.awaits_pointer) = (byte.into(), false)
            }
            Some(clock) => *clock.next() = byte,
            None => {}
        }
        self.sensor.write(byte) | self.selected_clock().is_some()
    }

    pub fn read(&mut self) -> u8 {
        self.sensor.read() & self.selected_clock().map_or(0xff, |clock| *clock.next())
    }

    fn selected_clock(&mut self) -> Option<&mut Ds1307> {
        self.clock.as_mut().filter(|clock| clock.is_selected)
    }
}
