//! The words of labels and headings.

use std::sync::LazyLock;

use lazy_regex::{regex, regex_find, regex_is_match};
use rustc_hash::FxHashMap;

use self::Lexeme::*;
use super::latex;
use crate::check::key::KeyRelation::{self, Above, AtLeast, AtMost, Below};
use crate::check::key::RELATIONS;
use crate::check::numeral::plain_spelling;
use crate::check::role::Measure::{self, Deviation, Mean, MeanSquare, Median, Variance};
use crate::check::term::Term;
use crate::input::NUMBER_WORDS;

/// The most pieces in a phrase of the vocabulary.
const LONGEST_PHRASE: usize = 6;
/// A longer label is not understood.
const MOST_CHARACTERS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    Chance,
    Of(Measure),
    Part(Term),
    Ways,
    Count,
    /// Counts if the numbers are whole, and else chances.
    Frequency,
    /// Before its bound: `at least`.
    Is(KeyRelation),
    /// After its bound: `or more`.
    OrSo(KeyRelation),
    /// With no bound: `cumulative`.
    Tail(KeyRelation),
    Not,
    Unequal,
    /// `none`, or the `no` of `no ace`.
    Nothing,
    Given,
    Number(i64),
    /// It stands for the statistic, or for the row's size or value.
    Letter,
    /// It says that the number comes from a simulation.
    Sampled,
    /// It says how a number is written, and not what it is.
    Form,
    Filler,
    /// It is a filler in the label of a chance, and would make a mean conditional.
    Link,
    /// It goes with a result, and claims nothing of the answer.
    Aside,
    /// These would change what a number claims, in a way that is not judged. The first negates.
    Lacking,
    Unjudged,
    /// It is in no list, so only the question can explain it.
    Noun,
    Symbol,
}

/// Commas part the phrases.
const VOCABULARY: &[(Lexeme, &str)] = &[
    (Chance, "probability,probabilities,prob,probs,p,pr,chance,chances,share,shares,proportion"),
    (Chance, "proportions,percent,percentage,pct,%,pmf,pdf,density,mass,dhyper,rate,relative,rel"),
    (Chance, "likelihood,odds,odds against,wahrscheinlichkeit,anteil,prozent,probabilité"),
    (Chance, "probabilidad,概率,频率,比例,占比,百分比"),
    (Of(Mean), "mean,means,average,avg,expectation,expected,e,ev,mu,μ,mittelwert,erwartungswert"),
    (Of(Mean), "moyenne,espérance,media,期望,数学期望,均值,平均"),
    (Of(Variance), "variance,variances,var,varianz,方差"),
    (Of(Deviation), "standard deviation,std,std dev,stddev,stdev,sd,标准差"),
    (Of(MeanSquare), "mean square,second moment,e(x^2),e[x^2]"),
    (Of(Median), "median,medians,médiane,mediana,中位数"),
    (Part(Term::Numerator), "numerator"),
    (Part(Term::Denominator), "denominator"),
    (Ways, "ways"),
    (Count, "count,counts,counter,cnt,hits,occurrences,tally,times,games,combinations,combos"),
    (Count, "anzahl,treffer,effectif,次数,频数,计数"),
    (Frequency, "frequency,frequencies,freq,freqs,observed,seen,hands,deals,häufigkeit,fréquence"),
    // These start no row, as they also start titles such as `Over 1000 deals`.
    (Is(AtMost), "up to,within"),
    (Is(Above), "above,over"),
    (Is(Below), "below,under"),
    (Tail(AtLeast), "tail,tails,upper tail,right tail"),
    (Tail(AtMost), "cumulative,cum,cdf,lower tail,left tail,kumuliert,累计,累积"),
    (Tail(Above), "survival,sf,ccdf"),
    (Not, "not,1-,one-,complement,¬,nicht"),
    (Unequal, "!=,≠,<>"),
    (Nothing, "none,no,kein,keine,aucun"),
    (Given, "|,given,given that,if,condition,conditional,conditioned"),
    (Number(0), "zero"),
    (Number(2), "both"),
    (Number(1), "ein,eine,einen,un,une,一"),
    (Letter, "x,y,k,n,i,j,m,t,value,values,this many,that many"),
    (Sampled, "simulated,simulation,sim,monte carlo,mc,estimate,estimated,est,empirical,sample"),
    (Sampled, "sampled,模拟"),
    (Form, "fraction,exact,rational,decimal,float,approx,in words"),
    (Filler, "(,),[,],{,},.,#,:,the,of,is,a,an,f,per hand,per deal,hand,deal,drawn,dealt"),
    (Filler, "num,number,no of,no. of,true,theory,theoretical,analytic,analytical,calculated,my"),
    (
        Filler,
        "arithmetic,hypergeometric,hypergeom,opening,at the,appears,closed form,rounded,to draw,ans",
    ),
    (Filler, "to get,computed,stats,summary,result,results,answer,output,outcome,outcomes,total"),
    (Filler, "getting,having,drawing,success,hit,event,distribution,dist,law,histogram,hist,table"),
    (Filler, "data,term,terms,unnamed: 0,without replacement,no replacement,from a standard deck"),
    (Filler, "final,wert,für,de,d',个,数,数量,值,的,次,出现"),
    (Link, "that,with,has,have,contains,containing,holding,being dealt,any,either card"),
    (Aside, "lower,upper,low,high,error,err,se,sem,stderr,sigma,sigmas,z,ci,interval,bounds,diff"),
    (Aside, "difference,deviation,confidence,seed,trials,time,seconds,elapsed,method,verdict,chi"),
    (Aside, "p value,p-value,pvalue,chi2,df,alpha,tolerance,expected count,expected counts,误差"),
    (Aside, "expected frequency,expected hands,total probability"),
    (Lacking, "non,never,without,except,excluding,anything but,没有,不,无,非"),
    (Unjudged, "mode,min,max,minimum,maximum,square,squared,rms,moment,skew,skewness,kurtosis,log"),
    (Unjudged, "quantile,quartile,percentile,entropy,ln,inverse,reciprocal,ratio,more,less,fewer"),
    (Unjudged, "least,most,plus,from,to,between,or,and,by,before,left,remaining,bis,von,以下"),
    (Unjudged, "threshold,needed,beating"),
    (Noun, "waiting time,stopping time,同花顺,张数,合计,总计,总数,总和"),
];

static PHRASES: LazyLock<FxHashMap<String, Lexeme>> = LazyLock::new(|| {
    let relations = RELATIONS.iter().flat_map(|it| [(Is(it.0), it.1), (OrSo(it.0), it.2)]);
    let numbers = (1..).map(Number).zip(NUMBER_WORDS);
    let lists = VOCABULARY.iter().copied().chain(relations).chain(numbers);
    let entries = lists.flat_map(|(word, all)| all.split_terminator(',').map(move |it| (it, word)));
    entries.map(|(phrase, word)| (pieces(phrase).join(" "), word)).collect()
});

/// Runs of letters and digits, and single signs. Chinese has no spaces, so each of its characters
/// is a piece.
fn pieces(text: &str) -> Vec<&str> {
    let is_joining = |letter: char| letter.is_alphanumeric() && letter < '\u{2e80}';
    let (mut pieces, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let run = rest.find(|letter| !is_joining(letter)).unwrap_or(rest.len());
        let (piece, after) =
            rest.split_at(call_length(rest, run).unwrap_or(run.max(first.len_utf8())));
        pieces.push(piece);
        rest = after.trim_start();
    }
    pieces
}

/// A call of the query language, such as `count(A)` or `count(A)@north`, is one piece.
fn call_length(text: &str, name: usize) -> Option<usize> {
    let is_call = name > 2 && text[name..].starts_with('(') && !text[name..].starts_with("(%");
    let is_name = || PHRASES.get(&text[..name]).is_none_or(|it| [Count, Unjudged].contains(it));
    let call = || regex_find!(r"^[^(]*\((?:[^()]|\([^()]*\))*\)(?:@[a-z0-9]*)?", text);
    (is_call && is_name()).then(call)?.map(str::len)
}

/// Lower case and ASCII signs, with the words of `snake_case` and `camelCase` parted.
pub(super) fn plain(label: &str) -> String {
    let (mut spaced, typeset) = (String::new(), label.contains('\\').then(|| latex::plain(label)));
    for letter in typeset.as_deref().unwrap_or(label).chars().take(MOST_CHARACTERS) {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter == '_' { ' ' } else { letter });
    }
    // `F(k)` is as often a distribution function as not.
    if label.chars().nth(MOST_CHARACTERS).is_some() || spaced == "F" || spaced.starts_with("F(") {
        spaced.push('?');
    }
    let size = regex!(r"(?-u:\b)in (?:an? |the )?([a-z0-9]+)[- ](?:cards?|draws)(?: hands?)?");
    let plain = plain_spelling(&spaced);
    if plain.contains("in ") { size.replace(&plain, "in $1 cards").into() } else { plain }
}

/// The words of a [`plain`] label, each with its text. The longest phrase wins.
pub(super) fn words(plain: &str) -> Vec<(Lexeme, String)> {
    let (pieces, mut words) = (pieces(plain), Vec::new());
    let mut rest = &pieces[..];
    while let [first, ..] = rest {
        let phrase = |length| Some((*PHRASES.get(&rest[..length].join(" "))?, length));
        let other = || match first.parse() {
            // `50%` names a percentile, and `2n` is a product.
            Ok(number) if rest.get(1) != Some(&"%") => Number(number),
            Err(_) if first.len() == 2 && first.starts_with(char::is_numeric) => Symbol,
            Err(_) if regex_is_match!("^(non|miss|fail|whiff)|...less$", first) => Lacking,
            Err(_) if first.starts_with(char::is_alphanumeric) => Noun,
            _ => Symbol,
        };
        let found = (1..=LONGEST_PHRASE.min(rest.len())).rev().find_map(phrase);
        let (word, length) = found.unwrap_or_else(|| (other(), 1));
        words.push((word, rest[..length].concat()));
        rest = &rest[length..];
        let (length, joined) = match &words[..] {
            [.., (Is(_) | OrSo(_) | Tail(_) | Not | Given, _), (Number(1), _), _] => continue,
            [.., (Number(1), _), (_, it)] if it == "in" => (2, (Chance, "1 in".into())),
            [.., (_, it), next @ (Chance | Filler | Noun, _)] if it == "in" => (2, next.clone()),
            [.., (_, it), (Number(size), _), (_, cards)] if it == "in" && cards == "cards" => {
                (3, (Noun, format!("in {size} cards")))
            }
            _ => continue,
        };
        words.splice(words.len() - length.., [joined]);
    }
    words
}
