//! The rule in a catalogue's `Plural-Forms`, which is an expression of C in the variable `n`.

/// It bounds the depth of recursion. The longest rule of a real language has about 200 bytes.
const MAX_BYTES: usize = 500;

/// By precedence, the weakest first. An operator comes before one that it starts with.
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];

/// The index of the form for `n`, or `None` if the rule is malformed.
pub fn form(rule: &str, n: u64) -> Option<usize> {
    let mut parser = Parser { rest: Some(rule).filter(|rule| rule.len() <= MAX_BYTES)?, n };
    let index = parser.conditional()?;
    parser.rest.trim().is_empty().then(|| usize::try_from(index).unwrap_or(usize::MAX))
}

struct Parser<'a> {
    rest: &'a str,
    n: u64,
}

impl Parser<'_> {
    fn conditional(&mut self) -> Option<u64> {
        let condition = self.binary(0)?;
        if !self.take("?") {
            return Some(condition);
        }
        let then = self.conditional()?;
        let otherwise = self.take(":").then(|| self.conditional())??;
        Some(if condition != 0 { then } else { otherwise })
    }

    fn binary(&mut self, level: usize) -> Option<u64> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.take(operator)) {
            let right = self.binary(level + 1)?;
            left = match *operator {
                "||" => (left != 0 || right != 0).into(),
                "&&" => (left != 0 && right != 0).into(),
                "==" => (left == right).into(),
                "!=" => (left != right).into(),
                "<=" => (left <= right).into(),
                ">=" => (left >= right).into(),
                "<" => (left < right).into(),
                ">" => (left > right).into(),
                "+" => left.wrapping_add(right),
                "-" => left.wrapping_sub(right),
                "*" => left.wrapping_mul(right),
                "/" => left.checked_div(right)?,
                _ => left.checked_rem(right)?,
            };
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<u64> {
        if self.take("n") {
            Some(self.n)
        } else if self.take("!") {
            Some((self.operand()? == 0).into())
        } else if self.take("(") {
            self.conditional().filter(|_| self.take(")"))
        } else {
            let length = self.rest.bytes().take_while(u8::is_ascii_digit).count();
            let digits;
            (digits, self.rest) = self.rest.split_at(length);
            digits.parse().ok()
        }
    }

    fn take(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polish_has_three_forms() {
        let rule = "(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2)";
        assert_eq!([0, 1, 2, 5, 12, 22].map(|n| form(rule, n)), [2, 0, 1, 2, 2, 1].map(Some));
    }

    #[test]
    fn a_malformed_rule_has_no_value() {
        for rule in ["", "n >", "(n", "n ? 1", "n % 0", "m", "n n", &"(".repeat(100_000)] {
            assert_eq!(form(rule, 1), None, "{rule}");
        }
    }
}
