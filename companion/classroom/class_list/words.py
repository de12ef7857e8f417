"""What one cell says about itself: that it is a heading, a title or a value, or that it could be a name."""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple


def _set(words: str) -> frozenset[str]:
    return frozenset(words.casefold().split())


NAME = _set(
    "name names namen nom noms nome nomes nombre nombres naam navn namn nimi nume nama név isim фио піб ονοματεπώνυμο "
    "الاسم اسم שם नाम 姓名 学生姓名 名字 名前 氏名 이름 성명 ชื่อ fullname displayname studentname lastfirst"
)
# The part that is said first, which in China and Japan is the family's.
FIRST = _set(
    "firstname fname givenname forename forenames nickname prénom prénoms prenom vorname vornamen rufname voornaam "
    "roepnaam förnamn fornavn etunimi imię imie imiona jméno meno prenume keresztnév ime adı имя ім όνομα 姓 họ"
)
LAST = _set(
    "lastname lname familyname surname surnames nachname familienname achternaam apellido apellidos cognom cognoms "
    "cognome sobrenome apelido efternamn etternavn efternavn sukunimi nazwisko příjmení priezvisko vezetéknév prezime "
    "soyadı soyad фамилия прізвище επώνυμο 名 tên"
)
PREFIX = _set("tussenvoegsel tussenvoegsels voorvoegsel")
PREFERRED = _set("preferred chosen known nick nickname rufname roepnaam")
SAYS_FIRST = _set("first given fore christian פרטי") | PREFERRED
SAYS_LAST = _set("last family sur famille familie משפחה")
CHILD = _set(
    "stu student students pupil pupils child children kid kids learner learners player players participant "
    "participants member members scholar attendee person who élève élèves eleve elev elever alumno alumna alumnos "
    "alumnas alumne estudiante estudiantes aluno aluna alunos alunno alunni studente schüler schülerin schülerinnen "
    "kind kinder leerling leerlingen oppilas uczeń žák öğrenci tanuló siswa ученик учень الطالب 学生 生徒 児童 학생"
)
FILLER = _set(
    "s of the and as by or in no full legal official display complete required de del do du des der la l y e et und "
    "en och og i a completo complet completa usage primer segundo paterno materno và"
)
ADULT = _set(
    "teacher teachers staff tutor instructor aide assistant administrator parent guardian mother father carer mr mrs "
    "ms miss mx dr mme mlle herr frau señor señora sra lehrer lehrerin enseignant profesor profesora"
)
GROUP = _set(
    "boys girls group groups table tables team teams partner partners buddy pair class classe klasse clase klas klass "
    "turma curso grupo groupe gruppe groep year grade room form period класс garçons filles jungen mädchen"
)
# Words of titles and totals, which are hardly ever in a child's name.
TITLE = GROUP | _set(
    "school primary elementary academy infant infants college école schule grundschule escuela colegio list liste "
    "lista klassenliste register roster report attendance term semester maths math mathematics homeroom reception "
    "kindergarten total totals average printed generated exported updated created confidential"
)
TOTAL = _set("count mean median sum summe gesamt date points possible absent present set row")  # when they stand alone
# Headings of columns that hold no child's name. Several are surnames too, so they count only in a row of headings.
OTHER = _set(
    "id no nr num number n code roll upn admission gender sex age dob born birth birthday birthdate email mail e "
    "address phone house reg note notes comment comments status role user username login password level score mark "
    "marks test quiz page of middle initial initials contact emergency allergies language course section file "
    "geschlecht geburtsdatum sexe sexo edad fecha naissance geslacht отчество 番号 出席番号 性別 学号 性别"
)
VALUE = _set("m f w x male female boy girl yes no y n true false active enrolled none nan null tbc")
GIVEN_NAMES = _set("christian nick mark page kid nimi nama ime meno tên 名")  # words above that a child may be called
GONE = _set("absent away left inactive withdrawn dropped transferred suspended")

HEADING_WORDS = NAME | FIRST | LAST | PREFIX | SAYS_FIRST | SAYS_LAST | CHILD | FILLER
NOT_IN_NAMES = (TITLE | ADULT | NAME) - GIVEN_NAMES
KNOWN = HEADING_WORDS | ADULT | TITLE | TOTAL | OTHER
LABEL = KNOWN - GIVEN_NAMES
# Numbers, dates and codes; marks (but not emoji); addresses; spreadsheet errors; a label such as "Girls:".
DATA = re.compile(
    r"(?:[\d_]|[^\w\U0001f000-\U0001faff])*|\S*(?:\d[^\s)]*|@\S+)|\d{1,2} ?[^\W\d_]|\d{1,2}[ -]\w{3,9}[ -]\d{2,4}"
    r"|(?i:#?n/a|#\w+[!?])|.*[:：]|(?:https?:)?/.*|\(.*\)"
)


class Part(IntEnum):
    """In the order in which a name is said."""

    FIRST = 1
    WHOLE = 2
    PREFIX = 3
    LAST = 4


class Heading(NamedTuple):
    part: Part
    sure: bool  # every word of it is known
    weak: bool  # it could be a surname: Child, Last


@lru_cache(maxsize=4096)
def words(cell: str) -> tuple[str, ...]:
    """In lower case, without numbers. "givenName" and "given_name" are two words."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell).replace("İ", "i").casefold()
    return tuple("".join(c if unicodedata.category(c)[0] in "LM" else " " for c in parted).split())


@lru_cache(maxsize=4096)
def name_heading(cell: str) -> Heading | None:
    """The part of a child's name that a column with this heading holds, if any."""
    said = set(words(cell))
    if said & SAYS_LAST and "initial" in said:
        said = said - {"initial"} | {"name"}
    others = said - HEADING_WORDS
    named = bool(said & (NAME | FIRST | LAST | PREFIX)) or len(said & (SAYS_FIRST | SAYS_LAST)) > 1
    if others & KNOWN or not (named or (not others and said & (CHILD | SAYS_FIRST | SAYS_LAST))):
        return None
    if not named and ("no" in said or "#" in cell or said & GIVEN_NAMES):  # "Pupil no.", or Nick
        return None
    first, last = said & (FIRST | SAYS_FIRST), said & (LAST | SAYS_LAST)
    if last and not said & FIRST:
        first -= PREFERRED  # "Preferred surname"
    if said & PREFIX:
        part = Part.PREFIX
    elif bool(first) == bool(last) or (said & NAME and said & (FIRST | LAST)):  # "Name and surname"
        part = Part.WHOLE
    else:
        part = Part.FIRST if first else Part.LAST
    return Heading(part, sure=not others and not said <= GIVEN_NAMES, weak=not named)


def is_label(cell: str) -> bool:
    """Whether it has only words that headings and titles are made of, as "Year 4B" and "Date of birth" have."""
    said = {word for word in words(cell) if len(word) > 1 or not word.isascii()} - {"st", "nd", "rd", "th"}
    return bool(said - FILLER or said == {"no"}) and said <= LABEL


def is_title(cell: str) -> bool:
    """Whether it has a word that a child's name would not have, as "Oak School" and "Mrs Okoye" have."""
    marked = re.search(r"[:：]|^#|\b(19|20)\d\d\b|\d of \d", cell)
    return bool(marked) or has(cell, NOT_IN_NAMES) or ((has(cell, TOTAL) or cell[:1].isdigit()) and is_label(cell))


def has(cell: str, among: frozenset[str]) -> bool:
    return not among.isdisjoint(words(cell))


@lru_cache(maxsize=4096)
def could_be_name(cell: str) -> bool:
    return not DATA.fullmatch(cell[:100])


def is_plain(name: str) -> bool:
    """Letters and the marks that names are spelled with, and at most five words. "Ada (2)" is plain too."""
    name = re.sub(r" \(\d+\)$", "", name)
    spelled = all(unicodedata.category(c)[0] in "LM" or c in " '’‘ʻ-‐.,\"“”·・\u200c\u200d" for c in name)
    odd = re.search(r" ([-‐]|and) |[a-z]\.[a-z]{2}|\wÃ|^[-'\"“.,]|[-,]$", name)  # Ã is UTF-8 that was misread
    return spelled and not odd and len(name.split()) <= 5
