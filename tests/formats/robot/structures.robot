*** Test Cases ***
Uses Every Structure
    IF    False
        Fail    not taken
    ELSE
        Log    taken
    END
    WHILE    True
        BREAK
    END
    TRY
        Log    tried
    EXCEPT    never
        Fail    not taken
    END
