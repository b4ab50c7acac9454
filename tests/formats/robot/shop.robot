*** Settings ***
Library           Browser.py
Library           OperatingSystem
Metadata          Release    2.4
Documentation     The seed shop.

*** Variables ***
${PASSWORD}       foxglove

*** Test Cases ***
Signs In
    [Documentation]    A known buyer can sign in.
    [Tags]    smoke    SRS-12
    Sign In As    buyer    marigold
    ${token} =    Set Variable    sweetpea
    Capture Page Screenshot    the shelf.png
    FOR    ${seed}    IN    radish    leek
        Log    ${seed}
    END
    Run Keyword And Expect Error    *    Fail    sold out

Adds Up
    Capture Page Screenshot    EMBED
    Log    using ${PASSWORD}
    Connect    larkspur
    Should Be Equal    2.90    2.40
    Log    not reached

Passes The Second Time
    ${tried} =    Run Keyword And Return Status    File Should Exist    tried
    Create File    tried
    Should Be True    ${tried}    the first try fails

Has A Typo
    Title Shoud Be    Seeds

*** Keywords ***
Connect
    [Arguments]    ${password}
    Log    connecting with ${password}

Sign In As
    [Arguments]    ${user}    ${word}
    Input Text    id=user    ${user}
    Input Password    id=word    ${word}
