//! Roly Poly for the Arduino Uno: the rules of `parlor-roly-poly`, joined to a matrix, an
//! accelerometer and a serial line.

#![no_std]
#![no_main]
#![feature(abi_avr_interrupt)]

mod clock;
mod i2c;
mod matrix;
mod noise;
mod pins;
mod self_test;
mod sensor;
mod serial;
mod wiring;

use avr_device::{atmega328p::Peripherals, interrupt};
use parlor_roly_poly::{
    Game, Role, Settings, Tilt,
    protocol::{Report, Request, VERSION},
};

use crate::{clock::Clock, i2c::I2c, matrix::Matrix, self_test::SelfTest, sensor::Sensor, serial::Serial};

/// `parlor roly-poly flash` finds this in the image and overwrites it.
static SETTINGS: [u8; 6] = Settings::USUAL.record();

#[avr_device::entry]
fn main() -> ! {
    let chip = Peripherals::take().expect("they are taken only here");
    // SAFETY: a static is valid to read. A volatile read keeps the compiler from assuming its value.
    let settings = Settings::from_record(unsafe { (&raw const SETTINGS).read_volatile() });
    let mut matrix = Matrix::new(settings.rows_low);
    let mut serial = Serial::open(chip.USART0);
    let mut sensor = Sensor::new(I2c::new(chip.TWI));
    let mut clock = Clock::start(chip.TC0, chip.CPU);
    // SAFETY: this is not inside a critical section.
    unsafe { interrupt::enable() };

    let mut game = Game::new(noise::gather_seed(chip.ADC, &mut sensor, &mut clock));
    let mut self_test = None;
    let mut owes_greeting = true;
    loop {
        clock.next_millisecond();

        let health = sensor_report(&sensor);
        sensor.tick();
        if sensor_report(&sensor) != health {
            serial.report(sensor_report(&sensor));
        }
        let tilt = sensor.reading().map(|[x, y, _]| settings.tilt(x, y));

        while let Some(request) = serial.request() {
            match request {
                Request::Greeting => owes_greeting = true,
                Request::Step(direction) if self_test.is_none() => game.push(Role::Predator, direction),
                Request::SelfTest if self_test.is_none() => self_test = Some(SelfTest::default()),
                _ => {}
            }
        }
        // Waiting for a quiet line keeps a flood of questions from crowding out a round's result.
        if owes_greeting && !serial.has_backlog() {
            owes_greeting = false;
            serial.report(Report::Greeting { version: VERSION });
            serial.report(sensor_report(&sensor));
            serial.report(Report::Standing(game.standing()));
        }

        // The game stands still during the self-test, and then goes on where it was.
        if let Some(test) = self_test {
            self_test = test.tick(tilt, &mut matrix, &mut serial);
            owes_greeting |= self_test.is_none();
        } else {
            game.lean(Role::Prey, tilt.unwrap_or(Tilt::LEVEL));
            if let Some(standing) = game.tick() {
                serial.report(Report::Standing(standing));
            }
            matrix.show(game.frame());
        }
        serial.flush();
    }
}

fn sensor_report(sensor: &Sensor) -> Report {
    if sensor.reading().is_some() { Report::SensorReady } else { Report::SensorFault }
}

/// A stopped scan would leave one column lit all the time, so the display goes dark instead.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    interrupt::free(|lock| {
        matrix::blank(lock);
        loop {
            avr_device::asm::sleep();
        }
    })
}
