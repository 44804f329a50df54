//! A place in a pattern, and the escapes that stand for one character.

/// RE2's words for a fault, which end with the part of the pattern that has it.
pub type Parsed<T> = Result<T, String>;

pub const TOO_LARGE: &str = "pattern too large - compile failed";

/// A short pattern can ask for much: `(?i)\pL` looks at over 100,000 characters. This many take under a second.
const MOST_WORK: usize = 1 << 26;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a str,
    work: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(pattern: &'a str) -> Cursor<'a> {
        Cursor { rest: pattern, work: 0 }
    }

    /// Counts the characters that are about to be looked at, or the bytes about to be kept.
    pub fn spend(&mut self, work: usize) -> Parsed<()> {
        self.work = self.work.saturating_add(work);
        if self.work > MOST_WORK { Err(TOO_LARGE.into()) } else { Ok(()) }
    }

    pub fn take(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let first = characters.next();
        self.rest = characters.as_str();
        first
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    /// Takes at most `most` digits.
    pub fn digits(&mut self, radix: u32, most: usize) -> &'a str {
        let count = self.rest.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        let digits;
        (digits, self.rest) = self.rest.split_at(count);
        digits
    }

    /// Blames what was read since the rest was `start`.
    pub fn fault(&self, cause: &str, start: &str) -> String {
        format!("{cause}: {}", &start[..start.len() - self.rest.len()])
    }

    /// The code point of the next character or escape. It may be a surrogate, which no `char` holds.
    pub fn code_point(&mut self) -> Parsed<u32> {
        let start = self.rest;
        if !self.eat("\\") {
            return Ok(self.take().unwrap_or_default().into());
        }
        let is_octal = |at: usize| matches!(self.rest.as_bytes().get(at), Some(b'0'..=b'7'));
        // One digit other than 0 would be a back-reference.
        let code = if self.rest.starts_with('0') || is_octal(0) && is_octal(1) {
            u32::from_str_radix(self.digits(8, 3), 8).ok()
        } else {
            match self.take().ok_or("trailing \\")? {
                'x' => self.hexadecimal(),
                'a' => Some(0x07),
                'f' => Some(0x0c),
                'n' => Some(0x0a),
                'r' => Some(0x0d),
                't' => Some(0x09),
                'v' => Some(0x0b),
                other => (other.is_ascii() && !other.is_ascii_alphanumeric()).then_some(other.into()),
            }
        };
        code.ok_or_else(|| self.fault("invalid escape sequence", start))
    }

    fn hexadecimal(&mut self) -> Option<u32> {
        if !self.eat("{") {
            let [high, low] = [self.take()?, self.take()?];
            return Some(high.to_digit(16)? * 16 + low.to_digit(16)?);
        }
        let code = u32::from_str_radix(self.digits(16, usize::MAX), 16).ok();
        let is_closed = self.take() == Some('}');
        code.filter(|&code| is_closed && code <= char::MAX.into())
    }
}
