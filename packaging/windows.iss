; Inno Setup's recipe for an installer of dist\tilewright. Untried.
[Setup]
AppName=Tilewright
AppVersion=0.1.0
DefaultDirName={autopf}\Tilewright
PrivilegesRequired=lowest
ChangesAssociations=yes
OutputDir=..\dist
OutputBaseFilename=tilewright-setup

[Files]
Source: "..\dist\tilewright\*"; DestDir: "{app}"; Flags: recursesubdirs

[Icons]
Name: "{autoprograms}\Tilewright"; Filename: "{app}\tilewright-window.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.tile"; ValueType: string; ValueData: "Tilewright.Puzzle"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\Tilewright.Puzzle\shell\open\command"; ValueType: string; ValueData: """{app}\tilewright-window.exe"" edit --desktop ""%1"""; Flags: uninsdeletekey
