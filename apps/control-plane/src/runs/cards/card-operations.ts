import { Injectable } from '@nestjs/common';
import { Operations } from '../../platform/operations/operations.ts';
import { Cards } from './cards.ts';

@Injectable()
export class CardOperations {
  constructor(operations: Operations, cards: Cards) {
    operations.handle('cards.raise', (request, { principal }) => cards.raise(principal, request));
    operations.handle('cards.read', ({ id }, { principal }) => cards.read(principal, id));
    operations.handle('cards.answer', (request, { principal }) => cards.answer(principal, request));
  }
}
