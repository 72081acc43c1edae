"""What a `#tag` is made of."""

import re

# As in Obsidian, a tag runs up to a space or punctuation. The joiners U+200C and U+200D are parts of words and emoji.
ENDS_A_TAG = (
    r"\s\x00-,.:-@\[-^`{-\x7f¡«·»¿\u060c\u061b\u061f\u0964\u0965\u2000-\u200b\u200e-\u206f\u2e00-\u2e7f"
    r"\u3001\u3002\u3008-\u3011\uff01\uff08\uff09\uff0c\uff1a\uff1b\uff1f"
)
# It is more than a number, and U+FE0F or U+20E3 straight after `#` make the keycap emoji.
TAG = re.compile(rf"#(?![\ufe0f\u20e3])((?=[\d/_-]*+[^{ENDS_A_TAG}])[^{ENDS_A_TAG}]+(?<![/_-]))")
TAG_AFTER_A_SPACE = re.compile(rf"(?<!\S){TAG.pattern}")
