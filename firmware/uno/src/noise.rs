//! A seed that differs from one power-on to the next.

use avr_device::atmega328p::ADC;

use crate::{clock::Clock, sensor::Sensor, wiring::FLOATING};

/// Long enough for eight readings of the sensor, and too short to notice.
const GATHER_MS: u8 = 100;

/// Hashes (FNV-1a) the low bits of the sensor and of a floating pin. Either is enough alone.
pub fn gather_seed(converter: ADC, sensor: &mut Sensor, clock: &mut Clock) -> u32 {
    // SAFETY: channels 0 to 5 are the analog pins, and `analog_channel` gives no other.
    converter.admux.write(|w| unsafe { w.refs().avcc().mux().bits(const { FLOATING.analog_channel() }) });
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
