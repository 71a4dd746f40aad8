- rule:
    name: G001
    message: This line is over 140 characters. Break it where white space does no harm.
    flags: re.M
    # The inline icon is one address, which cannot be broken.
    patterns: ['^(?!.*data:image).{141,}$']
