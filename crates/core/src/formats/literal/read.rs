//! Reads `return { ... }`, with Lua's comments, strings and numbers.

use rustc_hash::FxHashSet;

use super::{DEEPEST, Entry, Literal, Table, at_line};
use crate::budget::Charge;
use crate::{Budget, Result, ensure, invalid};

struct Reader<'a> {
    rest: &'a [u8],
    line: u32,
    charge: Charge,
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

impl<'a> Reader<'a> {
    fn advance(&mut self, len: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(len);
        self.line += taken.iter().filter(|&&byte| byte == b'\n').count() as u32;
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        self.advance(self.rest.iter().position(|&byte| !wanted(byte)).unwrap_or(self.rest.len()))
    }

    /// The text between long brackets, if they open here.
    fn long_string(&mut self) -> Result<Option<&'a [u8]>> {
        let level = self.rest.iter().skip(1).take_while(|&&byte| byte == b'=').count();
        if self.rest.first() != Some(&b'[') || self.rest.get(level + 1) != Some(&b'[') {
            return Ok(None);
        }
        let closing = [b"]", &vec![b'='; level][..], b"]"].concat();
        let len = self.rest[level + 2..].windows(closing.len()).position(|window| window == closing);
        let len = len.ok_or_else(|| invalid!("the long string or comment never ends; close it with ]]"))?;
        Ok(Some(&self.advance(len + 2 * closing.len())[closing.len()..][..len]))
    }

    fn skip_space(&mut self) -> Result<()> {
        loop {
            self.take_while(|byte| byte.is_ascii_whitespace());
            if !self.rest.starts_with(b"--") {
                return Ok(());
            }
            self.advance(2);
            if self.long_string()?.is_none() {
                self.take_while(|byte| byte != b'\n' && byte != b'\r');
            }
        }
    }

    fn accept(&mut self, token: &str) -> Result<bool> {
        self.skip_space()?;
        let found = self.rest.starts_with(token.as_bytes());
        self.advance(if found { token.len() } else { 0 });
        Ok(found)
    }

    fn unexpected(&self, remedy: &str) -> crate::Error {
        let found: String = String::from_utf8_lossy(&self.rest[..self.rest.len().min(80)])
            .chars()
            .take(20)
            .take_while(|next| !next.is_control())
            .collect();
        if self.rest.is_empty() {
            invalid!("the file is cut short; {remedy}")
        } else {
            invalid!("\"{found}\" cannot stand here; {remedy}")
        }
    }

    fn expect(&mut self, token: &str, remedy: &str) -> Result<()> {
        if self.accept(token)? { Ok(()) } else { Err(self.unexpected(remedy)) }
    }

    fn escape(&mut self, text: &mut Vec<u8>) -> Option<()> {
        let digits = |bytes: &[u8], radix| u32::from_str_radix(std::str::from_utf8(bytes).ok()?, radix).ok();
        let first = *self.rest.first()?;
        if first.is_ascii_digit() {
            let len = self.rest.iter().take(3).take_while(|byte| byte.is_ascii_digit()).count();
            text.push(u8::try_from(digits(self.advance(len), 10)?).ok()?);
            return Some(());
        }
        self.advance(1);
        match first {
            b'x' if self.rest.len() >= 2 => text.push(digits(self.advance(2), 16)? as u8),
            b'u' if self.rest.starts_with(b"{") => {
                let code = digits(&self.take_while(|byte| byte != b'}')[1..], 16)?;
                self.accept("}").ok().filter(|&closed| closed)?;
                text.extend(char::from_u32(code)?.encode_utf8(&mut [0; 4]).bytes());
            }
            b'z' => _ = self.take_while(|byte| byte.is_ascii_whitespace()),
            b'\r' if self.rest.starts_with(b"\n") => text.extend(self.advance(1)),
            _ => text.push(
                b"\x07\x08\x0c\n\r\t\x0b\\\"'\n"
                    [b"abfnrtv\\\"'\n".iter().position(|&letter| letter == first)?],
            ),
        }
        Some(())
    }

    fn string(&mut self) -> Result<Vec<u8>> {
        let (quote, mut text) = (self.advance(1)[0], Vec::new());
        loop {
            text.extend(self.take_while(|byte| byte != quote && byte != b'\\' && byte != b'\n'));
            ensure!(
                self.rest.first().is_some_and(|&byte| byte != b'\n'),
                "the string never ends; close it on the line where it starts"
            );
            if self.advance(1)[0] == quote {
                return Ok(text);
            }
            self.escape(&mut text)
                .ok_or_else(|| invalid!("a backslash here starts no escape; write two for one"))?;
        }
    }

    fn number(&mut self) -> Option<f64> {
        let is_signed_exponent = |at: usize| {
            matches!(self.rest[at], b'+' | b'-') && at > 0 && matches!(self.rest[at - 1], b'e' | b'E')
        };
        let len = (0..self.rest.len())
            .take_while(|&at| is_in_word(self.rest[at]) || self.rest[at] == b'.' || is_signed_exponent(at))
            .count();
        let word = std::str::from_utf8(&self.rest[..len]).ok()?;
        let number = match word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")) {
            Some(digits) => u64::from_str_radix(digits, 16).ok()? as f64,
            None if word == "math.huge" => f64::INFINITY,
            None => word
                .parse()
                .ok()
                .filter(|_| word.starts_with(|first: char| first.is_ascii_digit() || first == '.'))?,
        };
        self.advance(len);
        Some(number)
    }

    /// Nothing for `nil`.
    fn value(&mut self, depth: usize) -> Result<Option<Entry>> {
        self.skip_space()?;
        let (line, first) = (self.line, self.rest.first().copied());
        let value = if let Some(text) = self.long_string()? {
            let text: Vec<u8> = text
                .iter()
                .enumerate()
                .filter(|&(at, &byte)| byte != b'\r' || text.get(at + 1) != Some(&b'\n'))
                .map(|(_, &byte)| byte)
                .collect();
            Literal::Text(text.strip_prefix(b"\n").unwrap_or(&text).to_vec())
        } else if first == Some(b'{') {
            Literal::Table(self.table(depth + 1)?)
        } else if matches!(first, Some(b'"' | b'\'')) {
            Literal::Text(self.string()?)
        } else if self.accept("nil")? {
            return Ok(None);
        } else if self.accept("true")? || self.accept("false")? {
            Literal::Boolean(first == Some(b't'))
        } else {
            let sign = if self.accept("-")? { -1.0 } else { 1.0 };
            self.skip_space()?;
            let number = self.number();
            Literal::Number(
                sign * number.ok_or_else(|| {
                    self.unexpected("write a number, a string, true, false or a table: a map runs no code")
                })?,
            )
        };
        self.charge.grow(2 * size_of::<(Literal, Entry)>())?;
        Ok(Some(Entry { value, line }))
    }

    /// The key before an `=`, if the entry has one.
    fn key(&mut self, depth: usize) -> Result<Option<Literal>> {
        let (rest, line) = (self.rest, self.line);
        if rest.starts_with(b"[") && !matches!(rest.get(1), Some(b'[' | b'=')) {
            self.advance(1);
            let key =
                self.value(depth)?.map(|entry| entry.value).filter(|key| !matches!(key, Literal::Table(_)));
            let key = key.ok_or_else(|| invalid!("a key is nil or a table; write a string or a number"))?;
            self.expect("]", "close the key with ]")?;
            return self.expect("=", "write = and a value after the key").map(|()| Some(key));
        }
        let name = self.take_while(is_in_word);
        if name.first().is_some_and(|first| !first.is_ascii_digit()) && self.accept("=")? {
            return Ok(Some(Literal::Text(name.to_vec())));
        }
        (self.rest, self.line) = (rest, line);
        Ok(None)
    }

    fn table(&mut self, depth: usize) -> Result<Table> {
        ensure!(depth <= DEEPEST, "tables are nested more than {DEEPEST} deep; flatten them");
        self.expect("{", "write the file as return { ... }")?;
        let (mut table, mut keys, mut count) =
            (Table { line: self.line, ..Table::default() }, FxHashSet::default(), 0_i64);
        while !self.accept("}")? {
            let key = self.key(depth)?;
            count += i64::from(key.is_none());
            // A merge can leave two rows with one number, and one of them would be lost.
            let spelt = super::write::key_text(key.as_ref().unwrap_or(&count.into()));
            ensure!(keys.insert(spelt.clone()), "{spelt} is given twice in one table; keep one");
            match (key, self.value(depth)?) {
                (None, Some(entry)) if table.list.len() as i64 + 1 == count => table.list.push(entry),
                (key, entry) => table.fields.extend(entry.map(|entry| (key.unwrap_or(count.into()), entry))),
            }
            if !self.accept(",")? && !self.accept(";")? {
                return self
                    .expect("}", "put a comma between the items of a table, and close it with }")
                    .map(|()| table);
            }
        }
        Ok(table)
    }
}

/// The table that a file returns. An error starts with its line.
pub fn read_literal(budget: &Budget, bytes: &[u8]) -> Result<Table> {
    let mut reader = Reader {
        rest: bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes),
        line: 1,
        charge: Charge::none(budget),
    };
    let mut read = || {
        ensure!(!bytes.iter().take(4).any(|&byte| byte == 0), "the file is not UTF-8 text; save it as UTF-8");
        reader.accept("return")?;
        let table = reader.table(1)?;
        reader.accept(";")?;
        reader.skip_space()?;
        if reader.rest.is_empty() {
            Ok(table)
        } else {
            Err(reader.unexpected("end the file after its table"))
        }
    };
    read().map_err(|error| at_line(reader.line, error))
}
