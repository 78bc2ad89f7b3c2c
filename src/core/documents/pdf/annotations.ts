// What lies on top of a PDF's page: the answers in a form, typed text, and reviewers' marks.

import type { PDFPageProxy } from 'pdfjs-dist';
import { checkBox } from '../inline.ts';
import type { Rectangle } from '../layout/sheet.ts';
import { around } from './geometry.ts';

/** The parts of pdf.js's record that are used. */
interface Annotation {
  subtype: string;
  rect: number[];
  hidden?: boolean;
  password?: boolean;
  fieldValue?: string | string[] | null;
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
  options?: { exportValue: string; displayValue: string }[];
  contentsObj?: { str: string };
  quadPoints?: Float32Array;
}

export interface Annotated {
  /** Text, and the box that it is shown in. */
  entries: (Rectangle & { text: string })[];
  struck: Rectangle[];
  comments: number;
}

function textOf(annotation: Annotation): string {
  const { subtype, fieldValue, options = [] } = annotation;
  if (subtype === 'FreeText') return annotation.contentsObj?.str ?? '';
  if (subtype !== 'Widget' || annotation.hidden || annotation.password) return '';
  if (annotation.checkBox || annotation.radioButton)
    return checkBox(
      fieldValue !== 'Off' &&
        Boolean(fieldValue) &&
        fieldValue === (annotation.exportValue ?? annotation.buttonValue),
    );
  const values = [fieldValue ?? []].flat().filter((value) => typeof value === 'string');
  return values
    .map((value) => options.find(({ exportValue }) => exportValue === value)?.displayValue ?? value)
    .join(', ');
}

/** Corners come as x and y in turn. */
function boxOf(corners: ArrayLike<number>): Rectangle {
  return around(
    Array.from({ length: corners.length / 2 }, (_, i) => [corners[2 * i]!, corners[2 * i + 1]!]),
  );
}

export async function annotationsOf(page: PDFPageProxy): Promise<Annotated> {
  const all = (await page.getAnnotations()) as Annotation[];
  const struck = all.filter(({ subtype }) => subtype === 'StrikeOut');
  return {
    entries: all
      .map((one) => ({ ...boxOf(one.rect), text: textOf(one).replace(/\s+/g, ' ').trim() }))
      .filter(({ text }) => text),
    struck: struck.flatMap(({ quadPoints: quads, rect }) =>
      quads
        ? Array.from({ length: quads.length / 8 }, (_, i) =>
            boxOf(quads.subarray(8 * i, 8 * i + 8)),
          )
        : boxOf(rect),
    ),
    comments: all.filter(
      ({ subtype, contentsObj }) => /^(?:Text|Highlight|Caret)$/.test(subtype) && contentsObj?.str,
    ).length,
  };
}
