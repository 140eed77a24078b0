//! A seed that differs from one power-on to the next.

use avr_device::atmega328p::ADC;
use parlor_roly_poly::firmware::{Pin, Wiring};

use crate::{clock::Clock, sensor::Sensor};

/// Long enough for several readings of the sensor, and too short to notice.
const GATHER_MS: u8 = 100;

/// Hashes (FNV-1a) the low bits of the sensor and of a floating pin. Either is enough alone.
pub fn gather_seed(converter: ADC, wiring: &Wiring, sensor: &mut Sensor, clock: &mut Clock) -> u32 {
    // Only a bare matrix can take all four, and its pins float too while it is dark, as it is now.
    let channel = (0..4).find(|channel| !wiring.uses(Pin(Pin::A0.0 + channel))).unwrap_or(0);
    // SAFETY: channels 0 to 3 are the pins A0 to A3.
    converter.admux.write(|w| unsafe { w.refs().avcc().mux().bits(channel) });
    let mut seed = 0x811c_9dc5_u32;
    for _ in 0..GATHER_MS {
        // A conversion takes a fifth of a millisecond at most.
        converter.adcsra.write(|w| w.aden().set_bit().adsc().set_bit().adps().prescaler_128());
        sensor.tick();
        clock.next_millisecond();
        let [x, y, z] = sensor.reading().unwrap_or_default();
        for byte in [converter.adc.read().bits() as u8, x as u8, y as u8, z as u8] {
            seed = (seed ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }
    converter.adcsra.reset();
    seed
}
